import { checkNumber } from "../../base/checkOptions.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { WorldClaim } from "../../persist/worldClaim.js";
import { expectRefused, expectSame } from "../expectations.js";
import { expectHeldBy, wait, waitOutLease } from "../leaseChecks.js";
import { Skip } from "../runChecks.js";
import type { RecordsCheck, RecordsTrial } from "./recordsTrial.js";

/** A persistence as one host holds it. */
interface Contender {
  readonly records: HostPersistence;
  readonly url: string;
  losses: number;
  claim(serverId?: string): Promise<WorldClaim>;
}

function contender(records: HostPersistence, trial: RecordsTrial, name: string): Contender {
  const claim = records.claim?.bind(records);
  if (!claim) throw new Skip("The persistence has no claim.");
  const url = `wss://${name}.example/`;
  const host: Contender = {
    records,
    url,
    losses: 0,
    claim: (serverId = trial.serverId) => claim(serverId, { publicUrl: url, onLost: () => host.losses++ }),
  };
  return host;
}

/** An owner that has stored the first plan, a rival that has done nothing, and the length of a lease. */
async function ownedWorld(records: HostPersistence, trial: RecordsTrial): Promise<[Contender, Contender, number]> {
  const [owner, rival] = [contender(records, trial, "owner"), contender(await trial.create(), trial, "rival")];
  const { ok, leaseMs } = await owner.claim();
  expectSame("For a world that nobody holds, claim().ok", ok, true);
  await records.savePlan(trial.fullPlan(1));
  return [owner, rival, checkNumber("claim().leaseMs", leaseMs, 1)];
}

/** From now on only the heir can write, whatever the former owner does. */
async function expectHandedOver(trial: RecordsTrial, former: Contender, heir: Contender): Promise<void> {
  await expectRefused("A former owner's plan", () => former.records.savePlan(trial.fullPlan(9)));
  await former.records.release?.(trial.serverId);
  expectHeldBy(heir, await former.claim());
  await heir.records.savePlan(trial.fullPlan(2));
  await trial.expectFullPlans(heir.records, 2);
}

/** What a persistence that has `claim` must do. */
export const CLAIM_CHECKS: Record<string, RecordsCheck> = {
  async "of ten claims at once one wins, and the others learn its URL"(records, trial) {
    const hosts = [contender(records, trial, "host-0")];
    while (hosts.length < 10) hosts.push(contender(await trial.create(), trial, `host-${hosts.length}`));
    const claims = await Promise.all(hosts.map((host) => host.claim()));
    const winners = hosts.filter((_, index) => claims[index].ok);
    expectSame("The number of claims that won", winners.length, 1);
    for (const claim of claims) if (!claim.ok) expectHeldBy(winners[0], claim);
  },

  async "an idle owner keeps its lease, and nobody else may write"(records, trial) {
    const [owner, rival, leaseMs] = await ownedWorld(records, trial);
    await wait(leaseMs * 1.25);
    await expectHandedOver(trial, rival, owner);
    expectSame("For another world, claim().ok", (await rival.claim(trial.otherId)).ok, true);
    expectSame("The number of calls to onLost", owner.losses + rival.losses, 0);
  },

  async "release and close hand a world over at once"(records, trial) {
    const [owner, rival] = await ownedWorld(records, trial);
    await records.release?.(trial.serverId);
    expectSame("After the owner has released it, claim().ok", (await rival.claim()).ok, true);
    await expectHandedOver(trial, owner, rival);
    if (!rival.records.close) return;
    await rival.records.close();
    expectSame("After the owner has closed, claim().ok", (await owner.claim()).ok, true);
  },

  async "an owner that is paused past its lease is replaced, refused and told once"(records, trial) {
    const [owner, rival, leaseMs] = await ownedWorld(records, trial);
    if (!trial.pause) throw new Skip("It needs the option pause.");
    const resume = trial.pause(records);
    await waitOutLease(rival, leaseMs).finally(resume);
    await rival.records.release?.(trial.serverId);
    await expectRefused("A former owner's plan after the next has left", () => records.savePlan(trial.fullPlan(9)));
    await rival.claim();
    await expectHandedOver(trial, owner, rival);
    expectSame("The number of calls to the former owner's onLost", owner.losses, 1);
  },
};
