import { expectSame } from "../expectations.js";
import { Skip } from "../runChecks.js";
import type { RecordsCheck } from "./recordsTrial.js";

/** How worlds and past members are let go of. */
export const DELETION_CHECKS: Record<string, RecordsCheck> = {
  async "deleteServer takes all of one world, and leaves profiles, totals and other worlds"(records, trial) {
    if (!records.deleteServer) throw new Skip("The persistence has no deleteServer.");
    const { gameId, serverId, otherId } = trial;
    const other = trial.server({ serverId: otherId });
    const plan = trial.fullPlan(1, { id: "first", members: [trial.member("ann"), trial.member("bob", false)] });
    await records.savePlan(plan);
    await records.savePlan(trial.plan({ server: other, chunks: [trial.chunk("0,0", 1, otherId)] }));
    for (const id of [serverId, otherId]) await records.appendFeed({ serverId: id, action: "news", entry: 1 });
    for (let time = 0; time < 2; time++) await records.deleteServer(serverId);
    await trial.expectLasting(records, async (again) => {
      expectSame("listServers()", await again.listServers(gameId), [other]);
      expectSame("loadServer()", await again.loadServer(serverId), null);
      for (const userId of ["ann", "bob"])
        expectSame("loadMember()", await again.loadMember({ serverId, userId }), null);
      for (const [count, id] of [serverId, otherId].entries()) {
        expectSame("loadChunks().length", (await again.loadChunks(id)).length, count);
        expectSame("loadFeed().length", (await again.loadFeed({ serverId: id, action: "news" })).length, count);
      }
      const profile = await again.loadProfile({ gameId, userId: "ann" });
      expectSame("loadProfile().playerState", profile?.playerState, plan.profiles[0].playerState);
      expectSame("getLeaderboardTop()", await trial.top(again), [{ userId: "ann", value: 1 }]);
    });
  },

  async "forgetMembers keeps those who are present, and those who left last"(records, trial) {
    if (!records.forgetMembers) throw new Skip("The persistence has no forgetMembers.");
    const { serverId, otherId } = trial;
    const past = [30, 4, 20].map((leftAt) => ({ ...trial.member(`left at ${leftAt}`, false), leftAt }));
    const members = [...past, trial.member("undated", false), { ...trial.member("back"), leftAt: 1 }];
    const elsewhere = trial.member("left at 4", false, otherId);
    await records.savePlan(trial.plan({ members }));
    await records.savePlan(trial.plan({ server: trial.server({ serverId: otherId }), members: [elsewhere] }));
    await records.forgetMembers({ serverId, keep: 2 });
    await trial.expectLasting(records, async (again) => {
      const found = await Promise.all([...members, elsewhere].map((member) => again.loadMember(member)));
      expectSame("loadMember()", found, [past[0], null, past[2], null, members[4], elsewhere]);
    });
  },
};
