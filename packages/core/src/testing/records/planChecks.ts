import { PROFILE_MOVED_CODE } from "../../persist/records/hostPersistence.js";
import { expectRefused, expectSame, isRefused } from "../expectations.js";
import { points, type RecordsCheck } from "./recordsTrial.js";

/** What `savePlan` must do, and how profiles pass between worlds. */
export const PLAN_CHECKS: Record<string, RecordsCheck> = {
  async "a plan stores and deletes every kind of row"(records, trial) {
    for (const n of [1, 2]) await records.savePlan(trial.fullPlan(n));
    await trial.expectLasting(records, (again) => trial.expectFullPlans(again, 2));
  },

  async "a plan leaves alone what it does not name, and a record that it calls unchanged"(records, trial) {
    await records.savePlan(trial.fullPlan(1));
    const changed = { serverState: false, sessionPlayers: false, revision: false, any: false };
    await records.savePlan(trial.plan({ server: trial.server({ label: "unsaved" }), changed }));
    await trial.expectFullPlans(records, 1);
  },

  async "a plan that is sent again is stored once"(records, trial) {
    const plans = [1, 2].map((n) => trial.fullPlan(n, { id: `plan ${n}` }));
    for (const plan of plans) await Promise.all([records.savePlan(plan), records.savePlan(plan)]);
    await trial.expectLasting(records, async (again) => {
      await again.savePlan(plans[1]);
      await trial.expectFullPlans(again, 2);
    });
  },

  async "only the last plan of the same world counts as a repeat, and never one without an id"(records, trial) {
    const other = trial.server({ serverId: trial.otherId });
    for (const fields of [{ id: "a" }, { id: "a", server: other }, { id: "b" }, { id: "a" }, {}, {}, { id: "a" }]) {
      await records.savePlan(trial.plan({ ...fields, leaderboard: [points("ann", 1)] }));
    }
    expectSame("getLeaderboardTop()", await trial.top(records), [{ userId: "ann", value: 7 }]);
  },

  async "a plan with a profile that another world holds stores nothing"(records, trial) {
    const { gameId, serverId, otherId } = trial;
    await records.savePlan(trial.fullPlan(1));
    await records.takeProfile({ gameId, userId: "bob", serverId: otherId });
    const plan = trial.fullPlan(2, { id: "refused", profiles: [trial.profile("ann", 2), trial.profile("bob", 2)] });
    const code = await records.savePlan(plan).catch((error) => error?.code);
    expectSame("The code of savePlan()'s error", code, PROFILE_MOVED_CODE);
    await trial.expectFullPlans(records, 1);

    await records.takeProfile({ gameId, userId: "bob", serverId });
    await records.savePlan(plan);
    await trial.expectFullPlans(records, 2);
  },

  async "a plan that cannot be stored stores nothing"(records, trial) {
    await records.savePlan(trial.fullPlan(1));
    const circular: unknown[] = [];
    circular.push(circular);
    const chunks = [trial.chunk("sound", 1), trial.chunk("circular", circular)];
    await expectRefused("A plan with a circular chunk", () => records.savePlan(trial.fullPlan(2, { chunks })));
    const leaderboard = [points("ann", 1), points("bob", Number.NaN)];
    await expectRefused("A plan that adds NaN", () => records.savePlan(trial.fullPlan(2, { leaderboard })));
    await trial.expectLasting(records, (again) => trial.expectFullPlans(again, 1));
  },

  async "a plan takes 17,000 chunks"(records, trial) {
    // At four columns each, that is more than one SQL statement may have parameters.
    const chunks = Array.from({ length: 17_000 }, (_, n) => trial.chunk(`${n},0`, n));
    await records.savePlan(trial.plan({ chunks }));
    expectSame("loadChunks().length", (await records.loadChunks(trial.serverId)).length, chunks.length);
  },

  async "a profile goes with whoever took it last, and saveProfile leaves its holder"(records, trial) {
    const { gameId, serverId, otherId } = trial;
    const ann = { gameId, userId: "ann" };
    expectSame("For a new player, takeProfile()", await records.takeProfile({ ...ann, serverId }), null);
    expectSame("For a player who was never saved, loadProfile()", await records.loadProfile(ann), null);
    await records.savePlan(trial.fullPlan(1));
    expectSame("takeProfile()", await records.takeProfile({ ...ann, serverId: otherId }), trial.profile("ann", 1));
    await records.saveProfile(trial.profile("ann", 5));
    await records.saveProfile(trial.profile("bob", 6));
    await trial.expectLasting(records, async (again) => {
      await expectRefused("A former holder's plan", () => again.savePlan(trial.fullPlan(2)));
      expectSame("loadProfile()", await again.loadProfile(ann), { ...trial.profile("ann", 5), heldBy: otherId });
      expectSame("loadProfile()", await again.loadProfile({ gameId, userId: "bob" }), trial.profile("bob", 6));
      expectSame("In another game, loadProfile()", await again.loadProfile({ ...ann, gameId: otherId }), null);
    });
  },

  async "a profile that is taken during a plan has that plan's changes, or the plan is refused"(records, trial) {
    const { gameId, serverId } = trial;
    for (let round = 0; round < 10; round++) {
      const userId = `player ${round}`;
      await records.savePlan(trial.plan({ profiles: [trial.profile(userId, 1)] }));
      const take = (): Promise<unknown> => records.takeProfile({ gameId, userId, serverId: `${serverId}-next` });
      const takenFirst = round % 2 === 0 ? take() : undefined;
      const refused = isRefused(() => records.savePlan(trial.plan({ profiles: [trial.profile(userId, 2)] })));
      expectSame("takeProfile()", await (takenFirst ?? take()), trial.profile(userId, (await refused) ? 1 : 2));
    }
  },

  async "worlds that add to the same totals at once, in opposite orders, lose nothing"(records, trial) {
    const increments = Array.from({ length: 50 }, (_, n) => points(`player ${n}`, 1));
    await Promise.all(
      [0, 1, 2, 3].map(async (world) => {
        const server = trial.server({ serverId: `${trial.serverId}-${world}` });
        const leaderboard = world % 2 === 0 ? increments : [...increments].reverse();
        for (let round = 0; round < 5; round++) await records.savePlan(trial.plan({ server, leaderboard }));
      }),
    );
    const totals = (await trial.top(records)).map(({ value }) => value);
    expectSame("The totals", totals, new Array(50).fill(20));
  },
};
