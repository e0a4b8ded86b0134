// The world inside every committed sample of a storage format. The samples in the `formats` folders stand for data that
// players already have, so they are never regenerated or edited: a new format adds a sample, and the old ones still open.
import { expect } from "bun:test";
import { defineGame, defineKeyedStore } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { createWorldGameHost } from "@jgengine/ws";

const secret = defineKeyedStore("secret", "", { private: true });

/** The game that wrote the samples. */
export const formatGame = defineGame({
  name: "formats",
  simulation: { hz: 10 },
  commands: {
    earn: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "gold", 234) },
    ring: { serverOnly: true, apply: (ctx, bell) => void ctx.game.store.set("rang", bell) },
  },
});

/** Checks that a context holds the sample world, and that its clock, timer and random numbers go on from there. */
export function expectFormatWorld(ctx) {
  const { scene, game } = ctx;
  expect(scene.entity.ids()).toEqual(["wolf"]);
  expect(scene.entity.get("wolf")).toMatchObject({ name: "beast", position: [100.5, 2, -300.25], rotationY: 1.5 });
  expect(scene.entity.get("wolf").meta).toEqual({ pack: ["é😀", null, true] });
  expect(scene.entity.stats.get("wolf", "health")).toEqual({ current: 7, max: 10, min: 0 });
  expect(scene.object.get("hut")).toMatchObject({ catalogId: "house", position: [1, 0, 2], rotationY: 0.25 });
  expect(game.economy.balance("ann", "gold")).toBe(1234);
  expect(game.store.get("\0\ud800")).toStrictEqual([-0, 0.1, -70_000, 1e300]);
  expect([game.store.has("gone"), game.store.has("rang"), secret.read(ctx, "ann")]).toEqual([false, false, "rosebud"]);
  expect(JSON.stringify(ctx.snapshot({ userId: "bob" }))).not.toContain("rosebud");
  expect(ctx.time.now()).toBeCloseTo(0.2);
  expect(ctx.rng()).toBe(0.11469178972765803);
  for (let step = 0; step < 10; step++) ctx.sim.advance(0.1);
  expect(game.store.get("rang")).toBe("noon");
}

/** Checks that a store has the sample world, remembers its one operation, and can store what happens next. */
export async function expectFormatStore(store) {
  const open = () => createHostedWorldSessionAsync({ definition: formatGame, store });
  const session = await open();
  const ctx = session.runner().context();
  expectFormatWorld(ctx);

  const host = createWorldGameHost({ session: () => session });
  const { seat } = await host.join({ gameId: "formats", userId: "ann", operations: { client: "phone", sent: 0 } });
  for (const opId of ["phone:1", "phone:2"]) expect(await seat.run({ command: "earn", opId })).toEqual({ ok: true });
  expect(ctx.game.economy.balance("ann", "gold")).toBe(1234 + 234);
  await host.close();

  const again = await open();
  expect(again.runner().context().sim.hash()).toBe(ctx.sim.hash());
  await again.close();
}
