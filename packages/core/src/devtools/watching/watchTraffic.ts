import { utf8Length } from "../../codec/utf8Length.js";
import type { PlayableWorld } from "../../game/playableWorld.js";
import type { ConnectedWorld } from "../../host/client/connectWorld.js";
import { CONNECTION, type WorldConnection } from "../../host/client/worldConnection.js";
import type { Devtools } from "../createDevtools.js";
import { intercept } from "../intercept.js";

const WINDOW_MS = 1000;

/** Counts a connected world's messages. Any other world has none to count, and gives undefined. */
export function watchTraffic(
  given: PlayableWorld,
  { now, net, profile }: Devtools,
): { sample(): void; stop(): void } | undefined {
  if (!(CONNECTION in given)) return undefined;
  const world = given as ConnectedWorld & { [CONNECTION]: WorldConnection };
  const { link } = world[CONNECTION];
  const open = () => ({ atMs: now(), tick: world.ctx.sim.tick(), bytesIn: 0, bytesOut: 0 });
  let counts = open();
  let rates = { bytesInPerSecond: 0, bytesOutPerSecond: 0, ticksPerSecond: 0 };

  const stopReceiving = intercept(link, "receive", (receive, data) => {
    counts.bytesIn += typeof data === "string" ? utf8Length(data) : data.length;
    profile.measure("messages from the host", () => receive(data));
  });
  const stopSending = intercept(link, "send", (send, message) => {
    if (world.status === "connected") counts.bytesOut += utf8Length(JSON.stringify(message));
    send(message);
  });
  return {
    sample() {
      const seconds = (now() - counts.atMs) / 1000;
      if (seconds * 1000 >= WINDOW_MS) {
        rates = {
          bytesInPerSecond: counts.bytesIn / seconds,
          bytesOutPerSecond: counts.bytesOut / seconds,
          ticksPerSecond: Math.max(0, world.ctx.sim.tick() - counts.tick) / seconds,
        };
        counts = open();
      }
      const { frameBytes: _, ...stats } = world.stats;
      net.record({ ...rates, ...stats, rttMs: Number.isNaN(world.serverNow()) ? null : world.rtt.smoothedMs });
    },
    stop() {
      stopReceiving();
      stopSending();
      net.record(null);
    },
  };
}
