import type { PlayableWorld } from "@jgengine/core";
import type { ConnectedWorld, NetStats } from "@jgengine/core/host";
import { checkNumber, MAX_DELAY_MS } from "@jgengine/core/internal";
import { useEffect, useState } from "react";
import { useGameScope } from "./gameScope.js";
import { sameData } from "./sameData.js";

/** A hosted world's `stats`, with its smoothed round trip. */
export interface NetReading extends NetStats {
  readonly rttMs: number;
}

/**
 * How the netcode is doing, read every `intervalMs`. It is null for a solo world or a bare context.
 * @capability Show the ping
 */
export function useNetStats(intervalMs = 250): NetReading | null {
  checkNumber("The interval of useNetStats", intervalMs, 1, MAX_DELAY_MS);
  const { world } = useGameScope();
  const [reading, setReading] = useState(() => read(world));
  useEffect(() => {
    function refresh(): void {
      const next = read(world);
      setReading((last) => (sameData(last, next) ? last : next));
    }
    refresh();
    const timer = setInterval(refresh, intervalMs);
    return () => clearInterval(timer);
  }, [world, intervalMs]);
  return reading;
}

function read(world: PlayableWorld | ConnectedWorld | undefined): NetReading | null {
  return world && "stats" in world ? { ...world.stats, rttMs: world.rtt.smoothedMs } : null;
}
