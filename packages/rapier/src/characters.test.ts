import { describe } from "bun:test";
import { avatarSuite } from "../../core/src/movement/character/avatarSuite.fixture.js";
import { characterSuite } from "../../core/src/movement/character/characterSuite.fixture.js";
import { createRapierBackend } from "./index.js";

const rapier = await createRapierBackend();

describe("a character on Rapier", () => characterSuite(() => rapier.createEmpty()));
describe("a game on Rapier", () => avatarSuite(() => rapier.createEmpty()));
