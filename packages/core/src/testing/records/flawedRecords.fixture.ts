import { memoryPersistence } from "../../persist/records/memoryPersistence.js";

/** Persistences over one memory, with the methods that `change` gives in place of the sound ones. */
export function changed(change = (_sound) => ({})) {
  const sound = memoryPersistence();
  return (_name) => ({ ...sound, ...change(sound) });
}

/** Persistences over one memory, with leases that never run out while their holder is not paused. */
export function leased(flaw = null, leaseMs = 8) {
  const owners = new Map();
  return changed((sound) => {
    const host = { pausedAt: Infinity, claims: new Map() };
    const isTaken = (serverId) => {
      const owner = owners.get(serverId)?.host ?? host;
      return owner !== host && (flaw === "never expires" || Date.now() < owner.pausedAt + leaseMs);
    };
    const release = async (serverId) => {
      host.claims.delete(serverId);
      if (owners.get(serverId)?.host === host || flaw === "releases another's lease") owners.delete(serverId);
    };
    return {
      pause() {
        host.pausedAt = Date.now();
        return () => (host.pausedAt = Infinity);
      },
      async claim(serverId, claimant) {
        if (isTaken(serverId)) return { ok: false, leaseMs, ownerUrl: owners.get(serverId).claimant.publicUrl };
        if (flaw === "claims in two steps") await null;
        if (flaw !== "never says lost") owners.get(serverId)?.claimant.onLost();
        owners.set(serverId, { host, claimant });
        host.claims.set(serverId, owners.get(serverId));
        return { ok: true, leaseMs };
      },
      async savePlan(plan) {
        const { serverId } = plan.server;
        const isLost = host.claims.has(serverId) && host.claims.get(serverId) !== owners.get(serverId);
        const isRefused = isTaken(serverId) || (isLost && flaw !== "forgets a lost lease");
        if (isRefused && flaw !== "has no fence") throw new Error("Another host has the world.");
        return sound.savePlan(plan);
      },
      release,
      close: async () => flaw === "keeps leases when closed" || Promise.all([...host.claims.keys()].map(release)),
    };
  });
}
