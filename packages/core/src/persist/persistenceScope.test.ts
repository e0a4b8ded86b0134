import { expect, test } from "bun:test";
import {
  applyRunReset,
  clearRunFields,
  mergeScopes,
  partitionScopes,
  planScenarioReset,
  resetRun,
} from "./persistenceScope.js";

test("a run's end keeps only the meta state", () => {
  const state = { depth: 4, relics: ["orb"], unlocks: ["mage"] };
  const scoped = partitionScopes(state, { run: ["depth", "relics", "absent"] });
  expect(scoped).toEqual({ run: { depth: 4, relics: ["orb"] }, meta: { unlocks: ["mage"] } });
  expect([mergeScopes(scoped), mergeScopes(resetRun(scoped))]).toEqual([state, { unlocks: ["mage"] }]);
  expect(() => partitionScopes(state, { run: "depth" })).toThrow("must be a list");
});

test("resetting a profile empties its run fields, and changes neither its owner nor the original", () => {
  const playerState = { userId: "ann", economy: { gold: 3 }, bag: ["orb"], floor: 2, unlocks: ["mage"] };
  const profile = Object.freeze({ gameId: "g", revision: 7, updatedAt: 1, playerState: Object.freeze(playerState) });
  expect(applyRunReset(profile, ["userId", "economy", "bag", "floor"], 99)).toStrictEqual({
    gameId: "g",
    revision: 8,
    updatedAt: 99,
    playerState: { userId: "ann", economy: {}, bag: [], unlocks: ["mage"] },
  });
});

test("a scenario reset wipes the world and the run unless it is told not to", () => {
  const defaults = {
    gameId: "g",
    serverId: null,
    wipeChunks: true,
    wipeServerSession: true,
    resetPlayers: "run",
    runFields: [],
  };
  expect(planScenarioReset({ gameId: "g" })).toEqual(defaults);
  expect(planScenarioReset({ gameId: "g", serverId: "s", wipeChunks: false })).toEqual({
    ...defaults,
    serverId: "s",
    wipeChunks: false,
  });
  expect(() => planScenarioReset({ gameId: "g", wipeChunk: false })).toThrow('The nearest is "wipeChunks"');
});

test("clearing a run field leaves out a null, and adds no field that was absent", () => {
  const player = { userId: "ann", pet: null, bag: ["orb"], name: "Ann" };
  expect(clearRunFields(player, ["pet", "bag", "absent"])).toStrictEqual({ userId: "ann", bag: [], name: "Ann" });
});
