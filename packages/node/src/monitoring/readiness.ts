import type { HostCensus } from "@jgengine/core/host";

/** Whether a server should be sent players. */
export type Readiness =
  { readonly ok: true } | { readonly ok: false; readonly reason: "starting" | "draining" | "store-unavailable" };

/** The readiness of a server that has started. */
export async function readinessOf(census: () => HostCensus, isStoreUp: () => Promise<boolean>): Promise<Readiness> {
  const isUp = !census().isDraining && (await isStoreUp());
  // Read again, as a drain may have begun while the store was asked.
  const { isDraining, worlds } = census();
  if (isDraining) return { ok: false, reason: "draining" };
  // One world that cannot be saved is that world's trouble, and no reason to keep players from the others.
  const noneSaves = worlds.length > 0 && worlds.every((world) => world.isSaveFailing);
  return isUp && !noneSaves ? { ok: true } : { ok: false, reason: "store-unavailable" };
}
