import { expect, test } from "bun:test";
import { memoryPersistence } from "../../persist/records/memoryPersistence.js";
import { CLAIM_CHECKS } from "./claimChecks.js";
import { DELETION_CHECKS } from "./deletionChecks.js";
import { changed, leased } from "./flawedRecords.fixture.js";
import { PLAN_CHECKS } from "./planChecks.js";
import { RecordsTrial } from "./recordsTrial.js";
import { ROW_CHECKS } from "./rowChecks.js";
import { runHostPersistenceConformance } from "./runHostPersistenceConformance.js";
import { SOCIAL_CHECKS } from "./socialChecks.js";

const CHECKS = { ...ROW_CHECKS, ...PLAN_CHECKS, ...SOCIAL_CHECKS, ...DELETION_CHECKS, ...CLAIM_CHECKS };
const pause = (persistence) => persistence.pause();

test("memoryPersistence passes, and is told what was skipped", async () => {
  const report = await runHostPersistenceConformance(() => memoryPersistence());
  const reason = "The persistence has no claim.";
  expect(report.skipped).toEqual(Object.keys(CLAIM_CHECKS).map((name) => ({ name, reason })));
});

test("a sound persistence with leases passes every check", async () => {
  expect((await runHostPersistenceConformance(leased(), { pause })).passed).toEqual(Object.keys(CHECKS));
});

test("the error names each check that failed, and wrong arguments are named", async () => {
  const flawed = changed((sound) => ({ loadMember: async (query) => (await sound.loadMember(query)) ?? undefined }));
  await expect(runHostPersistenceConformance(flawed)).rejects.toThrow(
    "- what was never stored is null or empty: loadMember() is undefined, but should be null.",
  );
  await expect(runHostPersistenceConformance(memoryPersistence())).rejects.toThrow("(name) => persistence");
  await expect(runHostPersistenceConformance(() => ({}))).rejects.toThrow("must give a HostPersistence");
  await expect(runHostPersistenceConformance(flawed, { paws: pause })).rejects.toThrow('The nearest is "pause"');
});

const planning = (edit) => changed((sound) => ({ savePlan: async (plan) => sound.savePlan(await edit(plan, sound)) }));
const ranking = (edit) =>
  changed((sound) => ({ getLeaderboardTop: async (query) => edit(await sound.getLeaderboardTop(query)) }));

/** Each flaw, the start of the name of a check that must catch it, and a persistence that has it. */
const FLAWS = [
  ["keeps nothing", "a plan stores and deletes", () => (_name) => memoryPersistence()],
  ["never deletes a chunk", "a plan stores and deletes", () => planning((plan) => ({ ...plan, deletedChunks: [] }))],
  [
    "writes an unchanged record",
    "a plan leaves alone",
    () => planning((plan) => ({ ...plan, changed: { any: true } })),
  ],
  ["ignores plan ids", "a plan that is sent again", () => planning((plan) => ({ ...plan, id: undefined }))],
  ["takes plans without ids for one", "only the last plan", () => planning((plan) => ({ id: "", ...plan }))],
  [
    "writes a plan in parts",
    "a plan with a profile that another",
    () => planning((plan, sound) => sound.saveServer(plan.server).then(() => plan)),
  ],
  [
    "adds scores before it checks",
    "a plan that cannot be stored",
    () =>
      planning(async (plan, sound) => {
        await sound.applyLeaderboardIncrements(plan.server.gameId, plan.leaderboard);
        return { ...plan, leaderboard: [] };
      }),
  ],
  ["cuts a plan short", "a plan takes", () => planning((plan) => ({ ...plan, chunks: plan.chunks.slice(0, 16_383) }))],
  ["holds no profile", "a profile goes with", () => changed((sound) => ({ takeProfile: sound.loadProfile }))],
  [
    "reads a profile before it takes it",
    "a profile that is taken during",
    () =>
      changed((sound) => ({
        async takeProfile(query) {
          const { heldBy, ...before } = await sound.loadProfile(query);
          await sound.takeProfile(query);
          return before;
        },
      })),
  ],
  [
    "mends lone surrogates",
    "any text is an id",
    () => planning((plan) => ({ ...plan, server: { ...plan.server, label: plan.server.label.toWellFormed() } })),
  ],
  [
    "keeps the caller's object",
    "changing what was passed",
    () =>
      changed((sound) => {
        const kept = [];
        return {
          savePlan: (plan) => sound.savePlan(plan).then(() => kept.push(plan.server)),
          loadServer: async () => kept[0],
        };
      }),
  ],
  [
    "lists the newest first",
    "a world's record is replaced",
    () => changed((sound) => ({ listServers: async (id) => (await sound.listServers(id)).reverse() })),
  ],
  [
    "lists those who left",
    "a member who has left",
    () => planning((plan) => ({ ...plan, members: plan.members.map((member) => ({ ...member, isPresent: true })) })),
  ],
  ["loads every chunk", "loadChunks gives", () => changed((sound) => ({ loadChunks: (id) => sound.loadChunks(id) }))],
  [
    "resets every world",
    "resetScenario",
    () => changed((sound) => ({ resetScenario: (reset) => sound.resetScenario({ ...reset, serverId: null }) })),
  ],
  [
    "ignores a feed's limit",
    "a feed keeps",
    () => changed((sound) => ({ appendFeed: ({ limit, ...change }) => sound.appendFeed(change) })),
  ],
  [
    "breaks ties by name",
    "a leaderboard is highest first",
    () => ranking((top) => top.sort((a, b) => b.value - a.value || a.userId.localeCompare(b.userId))),
  ],
  ["gives ten places", "a leaderboard gives at most", () => ranking((top) => top.slice(0, 10))],
  [
    "rounds totals",
    "games, stats, scopes",
    () =>
      changed((sound) => ({
        applyLeaderboardIncrements: (gameId, increments) =>
          sound.applyLeaderboardIncrements(
            gameId,
            increments.map((increment) => ({ ...increment, by: Math.fround(increment.by) })),
          ),
      })),
  ],
  ["claims in two steps", "of ten claims", leased],
  ["has no fence", "an idle owner", leased],
  ["releases another's lease", "release and close", leased],
  ["keeps leases when closed", "release and close", leased],
  ["never expires", "an owner that is paused", leased],
  ["never says lost", "an owner that is paused", leased],
  ["forgets a lost lease", "an owner that is paused", leased],
];

test.each(FLAWS)("a persistence that %s is caught", async (flaw, start, createFactory) => {
  const [, check] = Object.entries(CHECKS).find(([name]) => name.startsWith(start));
  const trial = new RecordsTrial(createFactory(flaw), "trial", pause);
  await expect(check(await trial.create(), trial)).rejects.toThrow(/should be|must be refused|still held/);
});
