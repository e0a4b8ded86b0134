import { messageOf } from "../base/errors.js";
import type { HostedWorldStore, WorldClaimant } from "../persist/worldStore.js";
import { LoadError, STORE_UNAVAILABLE } from "./hostRefusal.js";

/** Takes a world's lease and gives its length, if the store has leases. It rejects if another host owns the world. */
export async function claimWorld(
  store: Pick<HostedWorldStore, "claim">,
  claimant: WorldClaimant,
): Promise<number | undefined> {
  const claim = await store.claim?.(claimant).catch((cause: unknown) => {
    throw new LoadError(STORE_UNAVAILABLE, messageOf(cause), { cause });
  });
  if (!claim || claim.ok) return claim?.leaseMs;
  const { leaseMs, ownerUrl } = claim;
  // A lease under this host's own address is that of its last life, and has only to run out.
  const url = ownerUrl === claimant.publicUrl ? undefined : ownerUrl;
  const detail = url
    ? `The world is hosted at ${url}.`
    : "Another host has the world, and gave no publicUrl of its own.";
  throw new LoadError({ reason: "wrong-host", detail, leaseMs, ...(url && { url }) }, detail);
}
