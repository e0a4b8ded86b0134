// Joining twice gives one membership, and leaving once ends it. So the sessions of a transport share a count, and a
// world is left only when none holds it and no join that may turn out to be for it is under way.

import type { GameRuntimeTransport } from "@jgengine/core/host";
import { createConsoleReporter } from "@jgengine/core/internal";

type Transport = Pick<GameRuntimeTransport, "joinServer" | "leaveServer">;
type Joined = Awaited<ReturnType<Transport["joinServer"]>>;

const ledgers = new WeakMap<Transport, { joining: number; readonly holders: Map<string, number> }>();
const report = createConsoleReporter();

/** Joins a world. If that succeeds, call `release` once; it resolves when any leave that it caused is done. */
export async function holdServer(
  transport: Transport,
  request: Parameters<Transport["joinServer"]>[0],
): Promise<{ outcome: Joined; release(): Promise<void> }> {
  const ledger = ledgers.get(transport) ?? { joining: 0, holders: new Map<string, number>() };
  ledgers.set(transport, ledger);
  const { holders } = ledger;
  const count = (serverId: string, by: number): void => void holders.set(serverId, (holders.get(serverId) ?? 0) + by);

  async function leaveUnheld(): Promise<void> {
    if (ledger.joining > 0) return;
    const unheld = [...holders.keys()].filter((serverId) => holders.get(serverId) === 0 && holders.delete(serverId));
    const leaves = unheld.map((serverId) => transport.leaveServer({ serverId }));
    await Promise.all(leaves).catch((error) => report(error, "leaving a world"));
  }

  ledger.joining++;
  try {
    const outcome = await transport.joinServer(request);
    if (outcome.ok) count(outcome.serverId, 1);
    return {
      outcome,
      release() {
        if (outcome.ok) count(outcome.serverId, -1);
        return leaveUnheld();
      },
    };
  } finally {
    ledger.joining--;
    void leaveUnheld();
  }
}
