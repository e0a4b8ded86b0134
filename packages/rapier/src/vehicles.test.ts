import { describe } from "bun:test";
import { drivingSuite } from "../../core/src/movement/vehicles/drivingSuite.fixture.js";
import { vehicleSuite } from "../../core/src/movement/vehicles/vehicleSuite.fixture.js";
import { createRapierBackend } from "./index.js";

const rapier = await createRapierBackend();

describe("a vehicle on Rapier", () => vehicleSuite(() => rapier.createEmpty()));
describe("driving on Rapier", () => drivingSuite(() => rapier.createEmpty()));
