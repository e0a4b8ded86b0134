import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { defineGame, type Vec3 } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { environment, terrain } from "@jgengine/core/world/features";
import { defineStreaming } from "@jgengine/core/world/streaming";
import { fileWorldStore } from "@jgengine/node";
import { type Report, timed } from "../benchmark.js";

const KILOMETRES = 100;
/** The bot builds this often, in metres, and covers that in one tick. */
const STRIDE = 20;
const TREES = 20;

/** Sends a bot out and back over a streamed world in a file store, and weighs the host on the way. */
export async function run(): Promise<Report> {
  const world = environment({ terrain: terrain() });
  const onGround = (x: number, z: number): Vec3 => [x, world.groundHeightAt(x, z), z];
  const streaming = defineStreaming({
    generate: ({ x, z, size, rng }) =>
      Array.from({ length: TREES }, () => ({
        catalogId: "tree",
        position: onGround(x + size * rng(), z + size * rng()),
      })),
  });
  const definition = defineGame({ name: "frontier", simulation: { hz: 10 }, world, systems: [streaming.system] });
  const folder = await mkdtemp(join(tmpdir(), "jgengine-streaming-"));
  const session = await createHostedWorldSessionAsync({ definition, store: fileWorldStore(join(folder, "world.jgw")) });
  const ctx = session.runner().context();
  session.join("bot");
  ctx.scene.entity.spawn("hero", { id: "bot" });
  const table: Record<string, string | number>[] = [];
  const heaps: number[] = [];
  let longestTick = 0;

  async function travel(way: string, stops: readonly number[], act: (place: Vec3) => void): Promise<void> {
    for (const [index, x] of stops.entries()) {
      const position = onGround(x, 0);
      ctx.scene.entity.setPose("bot", { position });
      do {
        longestTick = Math.max(
          longestTick,
          timed(() => void session.tick(0.1)),
        );
        await setImmediate();
      } while (!streaming.isLoaded(ctx, position));
      act(position);
      if ((index + 1) % (stops.length / 5) > 0) continue;
      await session.save();
      globalThis.gc?.();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      heaps.push((heapUsed + arrayBuffers) / 1e6);
      table.push({
        way,
        km: Math.round(x / 1000),
        "heap MB": heaps[heaps.length - 1],
        objects: ctx.scene.object.list().length,
        "longest tick ms": longestTick,
      });
      longestTick = 0;
    }
  }

  try {
    const stops = Array.from({ length: (1000 * KILOMETRES) / STRIDE }, (_, stop) => STRIDE * stop);
    await travel("out", stops, (place) => void ctx.scene.object.place("cairn", ...place));
    await travel("back", stops.reverse(), (place) => {
      if (ctx.scene.object.inBox(place, place).length !== 1)
        throw new Error(`The cairn at ${place} is lost or doubled.`);
    });
  } finally {
    await session.close();
    await rm(folder, { recursive: true });
  }
  return {
    figures: { heapGrowth: heaps[heaps.length - 1] / heaps[0] },
    targets: { heapGrowth: { atMost: 1.2 } },
    table,
  };
}
