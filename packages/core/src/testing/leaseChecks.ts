import { checkNumber } from "../base/checkOptions.js";
import { platformTimers } from "../base/platformDefaults.js";
import type { HostedWorldStore, WorldClaim } from "../persist/worldStore.js";
import { expectRefused, expectSame } from "./expectations.js";
import { Skip } from "./runChecks.js";
import { recordOf, storeRow } from "./sampleWorlds.js";
import { expectRecord, type StoreCheck, type StoreTrial } from "./storeTrial.js";

const FIRST = recordOf(1, [storeRow("by", "the first owner")]);
const SECOND = recordOf(2, [storeRow("by", "the second owner")]);

/** A store as one host holds it. */
interface Contender {
  readonly store: HostedWorldStore;
  readonly url: string;
  losses: number;
  claim(): Promise<WorldClaim>;
}

async function contender(trial: StoreTrial, name: string): Promise<Contender> {
  const store = await trial.create();
  const claim = store.claim?.bind(store);
  if (!claim) throw new Skip("The store has no claim.");
  trial.needSecondStore();
  const url = `wss://${name}.example/?it's="é"`;
  const host: Contender = {
    store,
    url,
    losses: 0,
    claim: () => claim({ publicUrl: url, onLost: () => host.losses++ }),
  };
  return host;
}

/** An owner that has saved `FIRST`, a rival that has done nothing, and the length of a lease. */
async function ownedWorld(trial: StoreTrial): Promise<[Contender, Contender, number]> {
  const [owner, rival] = [await contender(trial, "owner"), await contender(trial, "rival")];
  const { ok, leaseMs } = await owner.claim();
  expectSame("For a world that nobody holds, claim().ok", ok, true);
  await owner.store.load();
  await owner.store.save(FIRST);
  return [owner, rival, checkNumber("claim().leaseMs", leaseMs, 1)];
}

/** Throws unless a claim was refused in favour of `owner`. */
export function expectHeldBy(owner: Pick<Contender, "url">, claim: WorldClaim): void {
  expectSame("For a world that another holds, claim().ok", claim.ok, false);
  if (!claim.ok) expectSame("claim().ownerUrl", claim.ownerUrl, owner.url);
}

/** The new owner finds what the former one stored, and from then on only it can write. */
async function expectHandedOver(trial: StoreTrial, former: Contender, heir: Contender): Promise<void> {
  expectRecord("For the new owner, load()", await heir.store.load(), FIRST);
  const commit = { baseRevision: 1, revision: 9, rows: [storeRow("late", true)] };
  if (former.store.commit) await expectRefused("A former owner's commit", () => former.store.commit?.(commit));
  await expectRefused("A former owner's save", () => former.store.save(recordOf(9, [])));
  await former.store.close?.();
  expectHeldBy(heir, await (await contender(trial, "third")).claim());
  await heir.store.save(SECOND);
  await heir.store.close?.();
  await expectRefused("A former owner's save after the next has left", () => former.store.save(recordOf(9, [])));
  await trial.expectStored(heir.store, SECOND);
}

/** Waits in real time. */
export const wait = (ms: number): Promise<void> => new Promise((resolve) => platformTimers.after(ms, resolve));

/** Claims until a silent owner's lease has run out, and throws if that takes twice its length. */
export async function waitOutLease(rival: Pick<Contender, "claim">, leaseMs: number): Promise<void> {
  for (let quarters = 0; !(await rival.claim()).ok; quarters++) {
    if (quarters === 8) throw new Error(`A lease of ${leaseMs} ms was still held after twice that time.`);
    await wait(leaseMs / 4);
  }
}

/** What a store that has `claim` must do. */
export const LEASE_CHECKS: Record<string, StoreCheck> = {
  async "of fifty claims at once one wins, and the others learn its URL"(trial) {
    const hosts: Contender[] = [];
    while (hosts.length < 50) hosts.push(await contender(trial, `host-${hosts.length}`));
    const claims = await Promise.all(hosts.map((host) => host.claim()));
    const winners = hosts.filter((_, index) => claims[index].ok);
    expectSame("The number of claims that won", winners.length, 1);
    for (const claim of claims) if (!claim.ok) expectHeldBy(winners[0], claim);
  },

  async "an idle owner keeps its lease, even when a rival closes"(trial) {
    const [owner, rival, leaseMs] = await ownedWorld(trial);
    for (let quarter = 0; quarter < 6; quarter++) {
      await wait(leaseMs / 4);
      expectHeldBy(owner, await rival.claim());
      await rival.store.close?.();
    }
    await owner.store.save(SECOND);
    expectSame("The number of calls to onLost", owner.losses + rival.losses, 0);
  },

  async "close hands a world over at once"(trial) {
    const [owner, rival] = await ownedWorld(trial);
    await owner.store.close?.();
    expectSame("After the owner has closed, claim().ok", (await rival.claim()).ok, true);
    await expectHandedOver(trial, owner, rival);
  },

  async "an owner that is paused past its lease is replaced, refused and told once"(trial) {
    const [owner, rival, leaseMs] = await ownedWorld(trial);
    if (!trial.pause) throw new Skip("It needs the option pause.");
    const resume = trial.pause(owner.store);
    await waitOutLease(rival, leaseMs).finally(resume);
    await expectHandedOver(trial, owner, rival);
    expectSame("The number of calls to the former owner's onLost", owner.losses, 1);
  },
};
