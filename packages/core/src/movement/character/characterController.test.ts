import { describe } from "bun:test";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { avatarSuite } from "./avatarSuite.fixture.js";
import { characterSuite } from "./characterSuite.fixture.js";

describe("a character on the built-in backend", () => characterSuite(createPhysicsWorldBackend));
describe("a game on the built-in backend", () => avatarSuite(createPhysicsWorldBackend));
