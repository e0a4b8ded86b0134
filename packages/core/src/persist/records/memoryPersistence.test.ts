import { expect, test } from "bun:test";
import { LEADERBOARD_TOP_LIMIT, PROFILE_MOVED_CODE } from "../../entries/hostPersistence.js";
import { points, RecordsTrial } from "../../testing/records/recordsTrial.js";
import { planScenarioReset } from "../persistenceScope.js";
import { memoryPersistence } from "./memoryPersistence.js";

const sample = new RecordsTrial(null, "sample");
const { gameId, serverId } = sample;
const planOf = (fields) => (records) => records.savePlan(sample.fullPlan(2, fields));
const BIGGEST = points("ann", Number.MAX_VALUE, { stat: "huge" });

test.each([
  ["chunk.snapshot.flags.value: expected plain data, not a Date", planOf({ chunks: [sample.chunk("a", new Date())] })],
  ["profile.playerState.economy.gold: expected plain data, not NaN", planOf({ profiles: [sample.profile("a", NaN)] })],
  ['chunk.serverId must be "sample-world", not "mars"', planOf({ chunks: [sample.chunk("a", 1, "mars")] })],
  ["profiles must be a list, not undefined", planOf({ profiles: undefined })],
  ['increment.by must be a finite number, not "1"', planOf({ leaderboard: [points("ann", "1")] })],
  ['The total "huge" of "ann" would overflow', planOf({ leaderboard: [BIGGEST] })],
  ['it belongs to another game than "chess"', planOf({ server: sample.server({ gameId: "chess" }) })],
  ['another game than "go"', (records) => records.resetScenario(planScenarioReset({ gameId: "go", serverId }))],
  ["serverId must be a string, not 7", (records) => records.loadServer(7)],
  [
    "limit must be a whole number of at least 1, not 0",
    (r) => r.appendFeed({ serverId, action: "a", entry: 1, limit: 0 }),
  ],
  ["limit must be a whole number of at least 0, not NaN", (records) => sample.top(records, NaN)],
  ['the scope "server", serverId must be', (r) => r.getLeaderboardTop({ gameId, stat: "a", scope: "server" })],
])("nothing is lost to a call that fails with: %s", async (message, call) => {
  const records = memoryPersistence();
  await records.savePlan(sample.fullPlan(1));
  await records.applyLeaderboardIncrements(gameId, [BIGGEST]);
  await expect(call(records)).rejects.toThrow(message);
  await sample.expectFullPlans(records, 1);
});

test("a plan is copied when it is passed, and what is loaded can be edited and saved", async () => {
  const records = memoryPersistence();
  const plan = sample.fullPlan(1);
  const saved = records.savePlan(plan);
  plan.server.revision = 9;
  await saved;
  await sample.expectFullPlans(records, 1);

  const profile = await records.loadProfile({ gameId, userId: "ann" });
  profile.playerState.economy.gold = 5;
  await records.saveProfile(profile);
  expect(await records.takeProfile({ gameId, userId: "ann", serverId })).toEqual(sample.profile("ann", 5));
});

test("a reset of one world reaches its members, unless another world holds them, and is dated by the clock", async () => {
  const records = memoryPersistence(() => 77);
  const guest = { ...sample.profile("guest", 3).playerState, session: { lap: 2 } };
  await records.saveServer(sample.server({ memberUserIds: ["ann", "bob"], sessionPlayers: { guest } }));
  for (const userId of ["ann", "bob", "cat"]) await records.saveProfile(sample.profile(userId, 5));
  await records.takeProfile({ gameId, userId: "bob", serverId: "elsewhere" });
  await records.resetScenario(planScenarioReset({ gameId, serverId, runFields: ["economy"] }));

  const profiles = await Promise.all(["ann", "bob", "cat"].map((userId) => records.loadProfile({ gameId, userId })));
  expect(profiles.map(({ playerState, updatedAt }) => [playerState.economy.gold, updatedAt])).toEqual([
    [undefined, 77],
    [5, 1000],
    [5, 1000],
  ]);
  const { sessionPlayers, revision } = await records.loadServer(serverId);
  expect([sessionPlayers, revision]).toEqual([{ guest: { ...guest, economy: {}, session: {} } }, 2]);
});

test("a plan with a profile that another world has taken is refused with its code", async () => {
  const records = memoryPersistence();
  await records.savePlan(sample.fullPlan(1));
  await records.takeProfile({ gameId, userId: "ann", serverId: "mars" });
  const plan = sample.fullPlan(2, { profiles: [sample.profile("ann", 2)] });
  await expect(records.savePlan(plan)).rejects.toMatchObject({ code: PROFILE_MOVED_CODE });
});

test("a leaderboard gives no more places than its limit, however many are asked for", async () => {
  const records = memoryPersistence();
  const scores = Array.from({ length: LEADERBOARD_TOP_LIMIT + 1 }, (_, at) => points(`user${at}`, at + 1));
  await records.applyLeaderboardIncrements(gameId, scores);
  const top = await sample.top(records, scores.length);
  expect([top.length, top.at(-1).value]).toEqual([LEADERBOARD_TOP_LIMIT, 2]);
});
