import { expect, onTestFinished, test } from "bun:test";
import { cos, DEFAULT_WALK_CODES, defineGame, defineKeyedStore, heightfield, seededRng, sin } from "@jgengine/core";
import { checkInputFrame } from "@jgengine/core/internal";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { createWorldGameServer } from "@jgengine/node";
import { hostOnConvex } from "./hosted.fixture.js";

const catches = defineKeyedStore("catches", 0, { private: true });
const breed = (ctx) => void ctx.scene.entity.spawn("hare", { position: [ctx.rng() * 80 - 40, 0, ctx.rng() * 20] });

const meadow = (simulation) =>
  defineGame({
    name: "meadow",
    simulation,
    input: { ...DEFAULT_WALK_CODES, hunt: ["KeyE"] },
    replication: { aoiRadius: 16 },
    world: heightfield({ bounds: { w: 20, d: 20 }, heightAt: (x, z) => sin(x / 5) + cos(z / 7) }),
    commands: {
      breed: { serverOnly: true, apply: breed },
      hunt: {
        apply(ctx) {
          const prey = ctx.scene.entity
            .inRadius(ctx.player.userId, 30)
            .find((id) => ctx.scene.entity.get(id).name === "hare");
          if (prey === undefined || ctx.rng() < 0.3) return { reason: "missed" };
          ctx.scene.entity.despawn(prey);
          ctx.game.events.emit("caught", ctx.player.userId);
          ctx.time.schedule(0.2 + ctx.rng(), "breed");
        },
      },
      build: { apply: (ctx, x) => void ctx.scene.object.place("hut", x, 0, ctx.rng() * 100) },
    },
    systems: [
      {
        id: "hares",
        tick: { type: "fixed", rate: 7 },
        update({ scene: { entity }, rng }, dt) {
          for (const { id, name } of entity.list()) {
            if (name === "hare") entity.moveTowardCommit(id, [rng() * 40 - 20, 0, -20], { speed: 6, dt, face: true });
          }
        },
        events: { caught: (ctx, userId) => void catches.update(ctx, userId, (n) => n + 1) },
      },
    ],
    loop: {
      onInit: (ctx) => Array.from({ length: 12 }).forEach(() => void breed(ctx)),
      onNewPlayer: (ctx, { userId }) =>
        void ctx.scene.entity.spawn("hero", { id: userId, position: [ctx.rng(), 0, 0] }),
      onPlayerLeave: (ctx, { userId }) => void ctx.scene.entity.despawn(userId),
    },
  });

/** The Node server, stepped by hand, and the context of its one world. */
function hostOnNode(definition) {
  const node = { seats: new Map() };
  const spy = { id: "spy", create: (ctx) => void Object.assign(node, { ctx }) };
  const game = { ...definition, systems: [...definition.systems, spy] };
  const server = createWorldGameServer({ resolveGame: () => ({ game, seed: 7 }), allowAnonymous: true, port: 0 });
  onTestFinished(() => server.close());
  async function join(userId) {
    const { seat } = await server.host.join({ gameId: "game", serverId: "w", userId });
    node.seats.set(userId, seat);
    return seat;
  }
  return Object.assign(node, { join, tick: server.tick });
}

test.each([
  [1, { hz: 20 }, 20],
  [2, {}, 30],
])("seed %d: batches reach the hash and the views of the Node server", async (seed, simulation, hz) => {
  const definition = meadow(simulation);
  const host = hostOnConvex(definition);
  const node = hostOnNode(definition);
  const rng = seededRng(seed);
  const players = { ann: host.player("ann"), bob: host.player("bob") };
  await players.ann.join();
  await node.join("ann");
  const { ctx, seats } = node;

  for (let ms = 70; ms <= 6300; ms += 70) {
    // Stopping at each whole second lets the scheduled tick run at its time.
    const toSecond = Math.min(70, 1000 - ((ms - 70) % 1000));
    await host.pass(toSecond);
    await host.pass(70 - toSecond);
    while (ctx.sim.tick() < Math.floor((ms * hz) / 1000)) node.tick(1 / hz);
    const userId = rng() < 0.5 ? "ann" : "bob";
    const player = players[userId];
    const roll = rng();
    const seat = seats.get(userId);
    if (!seat) expect((await player.join()).isNew).toBe((await node.join(userId)).isNew);
    else if (roll < 0.6) {
      const held = ["moveForward", "moveLeft", "sprint", "jump", "hunt"].filter(() => rng() < 0.5);
      const frame = { held, look: { yaw: rng() * 6, pitch: 0 }, ...(roll < 0.2 && { tick: ctx.sim.tick() + 2 }) };
      await player.send(frame);
      seat.input(checkInputFrame(frame));
    } else if (roll < 0.75) {
      const [name, input] = roll < 0.68 ? ["hunt"] : ["build", rng() * 200];
      expect((await player.run(name, input)).ok).toBe((await seat.run({ command: name, input })).ok);
    } else if (roll < 0.85 && userId === "bob") {
      await player.leave();
      await seat.leave();
      seats.delete(userId);
    }
  }
  await players.ann.run("build", 1);
  await seats.get("ann").run({ command: "build", input: 1 });

  expect(host.errors).toEqual([]);
  expect(catches.read(ctx, "ann") + catches.read(ctx, "bob")).toBeGreaterThan(3);
  expect(await host.inspect(({ sim }) => [sim.tick(), sim.hash()])).toEqual([Math.floor(6.3 * hz), ctx.sim.hash()]);
  for (const userId of seats.keys()) expect((await players[userId].view()).snapshot).toEqual(ctx.snapshot({ userId }));
});

test("a rigid body keeps its speed from one batch to the next", async () => {
  const body = { kind: "dynamic", lockRotation: true, shape: { kind: "sphere", radius: 0.5 } };
  const definition = defineGame({
    name: "drop",
    simulation: { hz: 20 },
    physics: { backend: createPhysicsWorldBackend() },
    loop: { onInit: (ctx) => void ctx.scene.entity.spawn("ball", { id: "ball", position: [0, 500, 0], body }) },
  });
  const host = hostOnConvex(definition);
  await host.joined("ann");
  await host.pass(3000);
  const node = createHostedWorldSession({ definition });
  for (let step = 0; step < 60; step++) node.tick(1 / 20);
  const heightOf = (ctx) => ctx.scene.entity.get("ball").position[1];
  expect(heightOf(node.runner().context())).toBeLessThan(470);
  expect(await host.inspect(heightOf)).toBeCloseTo(heightOf(node.runner().context()));
});
