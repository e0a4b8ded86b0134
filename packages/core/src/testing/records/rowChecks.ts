import { isPlainObject } from "../../codec/plainValue.js";
import { planScenarioReset } from "../../persist/persistenceScope.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import { expectSame } from "../expectations.js";
import { Skip } from "../runChecks.js";
import { AWKWARD_TEXTS, AWKWARD_VALUES } from "../sampleWorlds.js";
import { expectRows, points, type RecordsCheck, type RecordsTrial } from "./recordsTrial.js";

/** How worlds, members and chunks are kept. */
export const ROW_CHECKS: Record<string, RecordsCheck> = {
  async "what was never stored is null or empty"(records, trial) {
    const { gameId, serverId } = trial;
    expectSame("loadServer()", await records.loadServer(serverId), null);
    expectSame("listServers()", await records.listServers(gameId), []);
    expectSame("loadMember()", await records.loadMember({ serverId, userId: "constructor" }), null);
    expectSame("loadMembers()", await records.loadMembers(serverId), []);
    expectSame("loadProfile()", await records.loadProfile({ gameId, userId: "constructor" }), null);
    expectSame("loadChunks()", await records.loadChunks(serverId), []);
    expectSame("loadFeed()", await records.loadFeed({ serverId, action: "constructor" }), []);
    expectSame("getLeaderboardTop()", await trial.top(records), []);
    expectSame("getLeaderboardProfile()", await records.getLeaderboardProfile({ gameId, userId: "constructor" }), {});
  },

  async "a world's record is replaced whole, and a game's worlds are listed oldest first"(records, trial) {
    const [young, old, middle] = [30, 4, 20].map((createdAt, n) =>
      trial.server({ serverId: `${trial.serverId}-${n}`, createdAt }),
    );
    const foreign = trial.server({ gameId: trial.otherId });
    for (const server of [young, { ...old, label: "gone" }, middle, foreign, old]) await records.saveServer(server);
    await trial.expectLasting(records, async (again) => {
      expectSame("listServers()", await again.listServers(trial.gameId), [old, middle, young]);
      expectSame("loadServer()", await again.loadServer(old.serverId), old);
    });
  },

  async "a member who has left is kept, but not listed"(records, trial) {
    const { serverId, otherId } = trial;
    const [ann, bob, left] = [trial.member("ann"), trial.member("bob"), trial.member("cat", false)];
    await records.savePlan(trial.plan({ members: [ann, trial.member("bob", false), trial.member("cat")] }));
    await records.savePlan(trial.plan({ members: [bob, left] }));
    const server = trial.server({ serverId: otherId });
    await records.savePlan(trial.plan({ server, members: [trial.member("cat", true, otherId)] }));
    await trial.expectLasting(records, async (again) => {
      expectRows("loadMembers()", "userId", await again.loadMembers(serverId), [ann, bob]);
      expectSame("loadMember()", await again.loadMember({ serverId, userId: "cat" }), left);
    });
  },

  async "loadChunks gives those that are asked for, of one world"(records, trial) {
    const { serverId, otherId } = trial;
    const [a, b, c] = ["0,0", "0,1", "-1,0"].map((key) => trial.chunk(key, key));
    await records.saveChunks(serverId, [a, trial.chunk(b.chunkKey, "old")]);
    await records.saveChunks(serverId, [b, c]);
    await records.saveChunks(otherId, [trial.chunk("0,0", "other", otherId), trial.chunk("9,9", "other", otherId)]);
    await trial.expectLasting(records, async (again) => {
      expectRows("loadChunks()", "chunkKey", await again.loadChunks(serverId), [a, b, c]);
      expectRows("loadChunks(keys)", "chunkKey", await again.loadChunks(serverId, ["0,1", "9,9", "0,0"]), [a, b]);
      expectSame("loadChunks([])", await again.loadChunks(serverId, []), []);
    });
  },

  async "any text is an id or a key, and any plain value comes back"(records, trial) {
    const rowsOf = (id: string, n: number) => ({
      server: trial.server({ serverId: id, gameId: id, label: id }),
      members: [trial.member(id, true, id)],
      profiles: [{ ...trial.profile(id, n), gameId: id }],
      chunks: [trial.chunk(id, AWKWARD_VALUES[n % AWKWARD_VALUES.length], id)],
      leaderboard: [points(id, n, { stat: id, scope: "profile" }), points(id, n, { scope: "server", serverId: id })],
    });
    for (const [n, id] of AWKWARD_TEXTS.entries()) {
      await records.savePlan(trial.plan({ id, ...rowsOf(id, n + 1) }));
      await records.appendFeed({ serverId: id, action: id, entry: id });
    }
    await trial.expectLasting(records, async (again) => {
      for (const [n, id] of AWKWARD_TEXTS.entries()) {
        const { server, members, profiles, chunks } = rowsOf(id, n + 1);
        const all = { gameId: id, serverId: id, userId: id, action: id };
        expectSame("listServers()", await again.listServers(id), [server]);
        expectSame("loadMember()", await again.loadMember(all), members[0]);
        expectSame("loadProfile()", await again.loadProfile(all), { ...profiles[0], heldBy: id });
        expectSame("loadChunks()", await again.loadChunks(id, [id]), chunks);
        expectSame("loadFeed()", await again.loadFeed(all), [id]);
        expectSame("getLeaderboardProfile()", await again.getLeaderboardProfile(all), { [id]: n + 1 });
        const top = await again.getLeaderboardTop({ gameId: id, serverId: id, stat: "points", scope: "server" });
        expectSame("getLeaderboardTop()", top, [{ userId: id, value: n + 1 }]);
      }
    });
  },

  async "ids that read alike when joined stay apart"(records, trial) {
    const chunks = ["", ":", "/", "|", "\0"].flatMap((joint, n) => [
      trial.chunk(`b${joint}c`, 1, `${trial.serverId}${n}`),
      trial.chunk("c", 2, `${trial.serverId}${n}${joint}b`),
    ]);
    for (const chunk of chunks) await records.saveChunks(chunk.serverId, [chunk]);
    for (const chunk of chunks) {
      expectSame("loadChunks()", await records.loadChunks(chunk.serverId, [chunk.chunkKey]), [chunk]);
    }
  },

  async "changing what was passed or given changes nothing that is stored"(records, trial) {
    const { gameId, serverId } = trial;
    const [plan, feed, entry] = [trial.fullPlan(1), { serverId, action: "chat" }, { text: "hi" }];
    await records.savePlan(plan);
    vandalise([plan, await records.appendFeed({ ...feed, entry }), entry]);
    vandalise([await records.loadServer(serverId), await records.listServers(gameId), await trial.top(records)]);
    vandalise([await records.loadMembers(serverId), await records.loadChunks(serverId), await records.loadFeed(feed)]);
    vandalise(await records.loadProfile({ gameId, userId: "ann" }));
    vandalise(await records.takeProfile({ gameId, userId: "ann", serverId }));
    await trial.expectFullPlans(records, 1);
    expectSame("loadFeed()", await records.loadFeed(feed), [{ text: "hi" }]);
  },

  async "resetScenario resets one world or a whole game, and only what it is told to"(records, trial) {
    if (!records.resetScenario) throw new Skip("The persistence has no resetScenario.");
    const { gameId, serverId, otherId } = trial;
    const worlds = [
      [gameId, serverId],
      [gameId, otherId],
      [`${gameId}-2`, `${serverId}-2`],
    ];
    for (const [gameId, serverId] of worlds) await playIn(records, trial, gameId, serverId);
    const expectLeft = async (again: HostPersistence, ...expected: string[]): Promise<void> => {
      const left = await Promise.all(worlds.map(([gameId, serverId]) => leftIn(again, gameId, serverId)));
      expectSame("What is left of each world", left, expected);
    };
    const [all, runFields] = ["chunk session gold hat", ["economy"]];

    await records.resetScenario(planScenarioReset({ gameId, serverId, runFields }));
    await expectLeft(records, "hat", all, all);
    await records.resetScenario(planScenarioReset({ gameId, runFields, wipeChunks: false, resetPlayers: "none" }));
    await expectLeft(records, "hat", "chunk gold hat", all);
    await playIn(records, trial, gameId, serverId);
    await records.resetScenario(planScenarioReset({ gameId, runFields, wipeServerSession: false }));
    await trial.expectLasting(records, (again) => expectLeft(again, "session hat", "hat", all));
  },
};

/** Gives a world a chunk, a session, and a player who has its name. */
function playIn(records: HostPersistence, trial: RecordsTrial, gameId: string, serverId: string): Promise<void> {
  const server = trial.server({ gameId, serverId, serverState: { entities: [], objects: [], session: { round: 3 } } });
  const profiles = [{ ...trial.profile(serverId, 5), gameId }];
  return records.savePlan(trial.plan({ server, profiles, chunks: [trial.chunk("0,0", 1, serverId)] }));
}

async function leftIn(records: HostPersistence, gameId: string, serverId: string): Promise<string> {
  const player = (await records.loadProfile({ gameId, userId: serverId }))?.playerState;
  const parts = {
    chunk: (await records.loadChunks(serverId)).length,
    session: (await records.loadServer(serverId))?.serverState.session.round,
    gold: player?.economy.gold,
    hat: player?.unlocks.length,
  };
  return Object.entries(parts)
    .flatMap(([name, isLeft]) => (isLeft ? [name] : []))
    .join(" ");
}

/** Overwrites every field of every object that is not frozen. */
function vandalise(value: unknown): void {
  if (!Array.isArray(value) && !isPlainObject(value)) return;
  for (const [key, item] of Object.entries(value)) {
    vandalise(item);
    Reflect.set(value, key, "changed afterwards");
  }
}
