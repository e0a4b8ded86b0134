// What a production build of the test's game has.
export * from "../index.js";
export { game } from "./game.fixture.js";
