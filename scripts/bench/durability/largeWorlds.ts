import { defineCommand, defineGame, type GameDefinition, seededRng } from "@jgengine/core";
import { z } from "zod";
import { median } from "../benchmark.js";
import type { Backend } from "./backends.js";
import { reload, serve } from "./serve.js";

const SIZES = [10_000, 100_000];
/** Entities per square metre. */
const DENSITY = 0.01;
const SMALL_SAVES = 20;
const LOAD_ROUNDS = 7;

/** What saving and loading cost as a world grows. */
export interface LargeWorldCosts {
  /** The most that one command which moves one of 100,000 entities wrote, its operation id included. */
  readonly smallSaveBytes: number;
  /** The median times to boot a world of 10,000 entities, and one of 100,000. */
  readonly loadMs: readonly number[];
}

function crowdGame(count: number): GameDefinition {
  return defineGame({
    name: `crowd-${count}`,
    content: { entityById: () => ({ stats: { health: { max: 100 } } }) },
    commands: {
      populate: defineCommand({
        apply(ctx) {
          const rng = seededRng("crowd");
          const spot = (): number => rng() * Math.sqrt(count / DENSITY);
          for (let i = 0; i < count; i++)
            ctx.scene.entity.spawn("walker", { id: `e${i}`, position: [spot(), 0, spot()] });
        },
      }),
      lift: defineCommand({
        input: z.string(),
        apply: (ctx, id) => void ctx.scene.entity.setPose(id, { position: [0.1, 7, 0.3], rotationY: 0.7 }),
      }),
    },
  });
}

/** Fills two worlds through a server, changes single entities, and boots each from storage in turn. */
export async function measureLargeWorlds({ createPersistence, bytesWritten }: Backend): Promise<LargeWorldCosts> {
  const games = SIZES.map(crowdGame);
  let smallSaveBytes = 0;
  for (const game of games) {
    const filling = await serve(game, createPersistence(), ["ann"]);
    await filling.run(0, 1, "populate", null);
    await filling.server.close();

    const { server, run } = await serve(game, createPersistence(), ["ann"]);
    smallSaveBytes = 0;
    for (let i = 0; i < SMALL_SAVES; i++) {
      const before = bytesWritten();
      await run(0, i + 1, "lift", `e${i}`);
      smallSaveBytes = Math.max(smallSaveBytes, bytesWritten() - before);
    }
    await server.close();
  }

  const samples: number[][] = games.map(() => []);
  for (let round = 0; round < LOAD_ROUNDS; round++) {
    for (const [at, game] of games.entries()) {
      globalThis.gc?.();
      const [{ scene }, ms] = await reload(game, createPersistence());
      samples[at].push(ms);
      const lifted = scene.entity.list().filter(({ position }) => position[1] === 7).length;
      if (scene.entity.ids().length !== SIZES[at] || lifted !== SMALL_SAVES) {
        throw new Error(`${game.name} came back with ${scene.entity.ids().length} entities, ${lifted} of them moved.`);
      }
    }
  }
  return { smallSaveBytes, loadMs: samples.map(median) };
}
