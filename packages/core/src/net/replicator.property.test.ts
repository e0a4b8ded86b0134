import { expect, test } from "bun:test";
import { createGameContext } from "../game/createGameContext.js";
import { defineViewerFilter } from "../game/defineViewerFilter.js";
import { seededRng } from "../math/rng.js";
import { defineKeyedStore } from "../state/defineKeyedStore.js";
import { expectMirrored, replicated } from "./replicator.fixture.js";
import { createWorldMirror, pullWorld } from "./worldMirror.js";

const open = defineKeyedStore("open", 0);
const secret = defineKeyedStore("secret", "", { private: true });
const USERS = ["ann", "__proto__", "\ud800", "dee"];
const IDS = [...USERS, ...Array.from({ length: 40 }, (_, i) => `e${i}`)];

/** Every kind of write, at random, over an area a few views wide. */
function writer(ctx, rng, side) {
  const { entity, object } = ctx.scene;
  const { possession } = ctx.player;
  const pick = (list) => list[Math.floor(rng() * list.length)];
  const spread = (size) => (rng() - 0.5) * size;
  const anywhere = () =>
    rng() < 0.03 ? [spread(2e7), spread(2e7), spread(2e7)] : [spread(side), spread(9), spread(side)];
  const objectId = () => `o${Math.floor(rng() * 15)}`;
  const walk = (id) => {
    const { position, rotationY } = entity.get(id) ?? {};
    if (!position || Math.max(...position.map(Math.abs)) > 9e6) return;
    const [x, y, z] = position;
    const to = [x + Math.sin(rotationY) * 0.4, y + spread(0.01), z + Math.cos(rotationY) * 0.4];
    entity.setPose(id, { position: to, rotationY: rotationY + spread(0.2), dt: pick([0.05, 0.05, undefined, 1]) });
  };
  const writes = [
    () => IDS.forEach(walk),
    () => IDS.forEach(walk),
    () =>
      entity.spawn(pick(["a", "b", "\0"]), {
        id: pick(IDS),
        position: anywhere(),
        role: "player",
        onExisting: "replace",
      }),
    () =>
      entity.spawn("c", {
        id: pick(IDS),
        position: anywhere(),
        role: "player",
        hidden: rng() < 0.5,
        onExisting: "keep",
      }),
    () => entity.despawn(pick(IDS)),
    () => entity.despawn(pick(USERS)),
    () => entity.setPose(pick(IDS), { position: anywhere(), rotationY: spread(1000) }),
    () => entity.setPose(pick(USERS), { position: anywhere() }),
    () => entity.setPose(pick(IDS), { position: [16 * Math.round(spread(6)), 0, 16 * Math.round(spread(6))] }),
    () => entity.setPose(pick(IDS), { rotationX: spread(6), rotationZ: pick([0, spread(6)]) }),
    () => entity.update(pick(IDS), { hidden: rng() < 0.4 }),
    () => entity.update(pick(USERS), { hidden: rng() < 0.5 }),
    () => entity.update(pick(IDS), { meta: pick([null, { n: rng() }]), movement: pick([{}, { walkSpeed: 2 }]) }),
    () => entity.stats.set(pick(IDS), pick(["hp", "mana"]), { max: pick([10, 1000.5]), current: spread(50) }),
    () => entity.stats.delta(pick(IDS), "hp", spread(8)),
    () => entity.blackboard.set(pick(IDS), "plan", rng()),
    (id = objectId()) => object.get(id) ?? object.place("wall", ...anywhere(), { instanceId: id, rotation: rng() }),
    () => object.move(objectId(), ...anywhere()),
    () => object.setState(objectId(), pick([undefined, { lit: rng() }])),
    () => object.remove(objectId()),
    () => ctx.game.store.set(pick(USERS), [rng(), -0]),
    () => ctx.game.store.delete(pick(USERS)),
    () => (rng() < 0.7 ? open.write(ctx, pick(USERS), rng()) : open.clear(ctx, pick(USERS))),
    () => (rng() < 0.7 ? secret.write(ctx, pick(USERS), `${rng()}`) : secret.clear(ctx, pick(USERS))),
    () => ctx.game.economy.grant(pick(USERS), "gold", 3),
    (userId = pick(USERS), id = pick(IDS)) => [possession.own(userId, id), possession.possess(userId, id)],
    () => entity.despawn(possession.active(pick(USERS))),
    () => entity.update(possession.active(pick(USERS)), { hidden: rng() < 0.5 }),
    () => ctx.time.setSpeed(pick([1, 1, 1, 0, 2.5])),
  ];
  return (count) => {
    for (let i = 0; i < count; i++) pick(writes)();
  };
}

// What each viewer gets of two of the kinds changes with the world, and with where the entity stands.
const someKinds = defineViewerFilter({
  a: (ctx, _entity, { userId }) => open.read(ctx, userId) < 0.5,
  c: (_ctx, { position }, { userId }) => Math.floor(position[0] + userId.length) % 2 === 0,
});

const RADII = [undefined, 64, 20, 0, 200];

test.each(Array.from({ length: 40 }, (_, seed) => seed))(
  "every mirror equals its viewer's snapshot, seed %d",
  (seed) => {
    const rng = seededRng(seed);
    const aoiRadius = RADII[seed % RADII.length];
    const budgetBytesPerSecond = seed >= 25 && aoiRadius !== undefined ? 100 * 4 ** (seed % 4) : undefined;
    const replication = { aoiRadius, budgetBytesPerSecond, filter: seed % 3 === 1 ? someKinds : undefined };
    const { definition, ctx, session, world, watch } = replicated({ replication });
    for (const userId of USERS) session.join(userId);
    const write = writer(ctx, rng, 3 * (aoiRadius || 20));
    ctx.game.commands.define("write", {
      apply(_, refuses) {
        write(6);
        return refuses ? { reason: "no" } : null;
      },
    });
    const clients = new Map();
    let compared = 0;

    for (let round = 0; round < 200; round++) {
      write(Math.floor(rng() * 8));
      ctx.game.commands.run("write", rng() < 0.5);
      for (let steps = Math.floor(rng() * rng() * 5); steps > 0; steps--) world.tick(0.05);

      const userId = USERS[Math.floor(rng() * USERS.length)];
      const client = clients.get(userId);
      const fate = rng();
      if (!client && fate < 0.4) {
        const json = createGameContext({ definition });
        clients.set(userId, {
          ...watch(userId, fate < 0.08 ? "spectator" : "player"),
          json,
          jsonMirror: createWorldMirror(json),
        });
      } else if (client && fate < 0.06) {
        client.watch.close();
        clients.delete(userId);
      }

      if (client?.viewer.role === "spectator" && fate > 0.5) {
        client.viewer.viewpoint = [200 * fate - 150, 0, 30];
        // The JSON API goes by revision, so it shows a new view only with the next commit.
        world.tick(0.05);
      }

      world.broadcast();
      // Under a budget a mirror may be behind, until a broadcast that follows no step.
      if (budgetBytesPerSecond && rng() < 0.75) continue;
      if (budgetBytesPerSecond) world.broadcast();
      for (const each of clients.values()) {
        expectMirrored(ctx, each);
        compared += each.ctx.scene.entity.ids().length;
        if (rng() < 0.6) continue;
        pullWorld(session, each.jsonMirror, each.viewer);
        expect(each.json.snapshot()).toEqual(ctx.snapshot(each.viewer));
      }
    }
    expect(compared).toBeGreaterThan(budgetBytesPerSecond ? 50 : 200);
  },
);
