import { expect, test } from "bun:test";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { fileWorldPersistence } from "@jgengine/node";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { MAX_BUILDINGS } from "./building.js";
import { RESOURCES } from "./catalog.js";
import { game } from "./game.js";
import { addHolding } from "./holdings.js";
import { give } from "./purse.js";
import { handleOn, onError, valley } from "./valley.fixture.js";

/** Ann alone, on a host that saves to a folder. */
async function hostIn(folder) {
  const files = fileWorldPersistence(folder);
  const store = files.store({ gameId: game.name, serverId: game.name });
  const session = await createHostedWorldSessionAsync({ definition: game, store, onError });
  session.join("ann");
  const world = handleOn(session.runner());
  return {
    ...world,
    /** Steps, and lets the store answer between steps. */
    async until(isDone) {
      for (let turn = 0; !isDone(); turn++) {
        expect(turn).toBeLessThan(200);
        world.wait(0.1);
        await session.save();
      }
    },
    close: () => session.close().then(files.close),
  };
}

test("far from the valley, a building and a felled tree outlast unloading and a restart", async () => {
  const folder = tempTree({});
  const first = await hostIn(folder);
  const { object } = first.ctx.scene;
  const isTree = ({ catalogId, position }) => RESOURCES[catalogId]?.good === "wood" && position[0] > 3000;
  first.put("ann", 3040, 30);
  await first.until(() => object.list().some(isTree) && !object.get("market"));
  const tree = object.list().find(isTree);
  const [x, , z] = tree.position;
  first.put("ann", x, z - 1);
  for (const _ of [1, 2, 3]) first.run("ann", "gather", { id: tree.instanceId });
  give(first.ctx, "ann", { wood: 16, stone: 8 });
  const sites = [-6, 0, 6].flatMap((i) => [-6, 6].map((j) => ({ kind: "cottage", x: x + i, z: z + j })));
  await first.until(() => sites.some((site) => first.run("ann", "build", site) === "applied"));
  const cottage = object.list().find(({ catalogId }) => catalogId === "cottage");
  expect(object.get(tree.instanceId).catalogId).toBe("stump");
  first.put("ann", 0, 0);
  await first.until(() => object.get("market") && !object.list().some(({ position }) => position[0] > 2000));
  await first.close();

  const { ctx, put, has, wait, until, close } = await hostIn(folder);
  const coins = has("ann", "coins");
  wait(50);
  expect([ctx.scene.object.get(cottage.instanceId), has("ann", "coins") - coins]).toEqual([null, 15]);
  put("ann", x, z - 1);
  await until(() => ctx.scene.object.get(cottage.instanceId) && ctx.scene.object.get(tree.instanceId));
  wait(1);
  expect([cottage, tree].map(({ instanceId }) => ctx.scene.object.get(instanceId))).toEqual([cottage, tree]);
  await close();
});

test("nothing is built on land that has not loaded, and buildings that are unloaded count toward the limit", () => {
  const { ctx, put, run } = valley();
  give(ctx, "ann", { wood: 8 });
  put("ann", 3040, 30);
  expect(run("ann", "build", { kind: "campfire", x: 3043, z: 30 })).toBe("not-loaded");
  for (let i = 0; i < MAX_BUILDINGS; i++) addHolding(ctx, "ann", "campfire", { x: -5000, z: 9 * i });
  put("ann", 5, -8);
  expect(run("ann", "build", { kind: "campfire", x: 2, z: -8 })).toBe("too-many");
});
