import { cos, DEFAULT_WALK_CODES, defineKeyedStore, heightfield, seededRng, sin } from "../index.js";

const hits = defineKeyedStore("hits", 0, { private: true });
const release = (ctx) => void ctx.scene.entity.spawn("duck", { position: [9 * ctx.rng(), 0, 9 * ctx.rng()] });

/** A shooting range with walking, obstacles, trigonometry, draws, timers and lag-compensated shots. */
export function range({ damage = 1, wallKind = "wall", gravityAt = Infinity, rewindMs = 1000 } = {}) {
  function shoot(ctx, { yaw }) {
    const { userId } = ctx.player;
    const { entity } = ctx.scene;
    const angle = yaw ?? ctx.game.players.input(userId).look?.yaw ?? 0;
    const hit = ctx.sim.asSeen(() => {
      const [x, y, z] = entity.get(userId).position;
      const ray = { origin: [x, y + 1, z], direction: [sin(angle), 0, cos(angle)], maxDistance: 40, radius: 1.5 };
      return entity.raycast({ ...ray, filter: (id) => entity.get(id).name === "duck" });
    });
    if (!hit) return;
    ctx.game.events.emit("hit", { userId, distance: hit.distance });
    entity.stats.delta(hit.id, "hp", -damage);
    if (entity.stats.get(hit.id, "hp").current > 0) return;
    entity.despawn(hit.id);
    ctx.time.schedule(ctx.rng(), "release");
  }
  return {
    name: "range",
    simulation: { hz: 20 },
    input: { ...DEFAULT_WALK_CODES, shoot: ["KeyF"] },
    replication: { rewindMs },
    world: heightfield({ bounds: { w: 30, d: 30 }, heightAt: (x, z) => 0.2 * sin(x / 3) * cos(z / 4) }),
    content: { entityById: () => ({ stats: { hp: { max: 3 } } }), objectById: () => ({ size: [1, 0.7, 2] }) },
    commands: {
      shoot: { apply: shoot },
      release: { serverOnly: true, apply: release },
      note: { apply: (ctx, text) => ctx.game.store.set("note", text) },
      build: { apply: (ctx) => void ctx.scene.object.place(wallKind, 24 * ctx.rng() - 12, 0, 24 * ctx.rng() - 12) },
    },
    systems: [
      {
        id: "ducks",
        update({ scene: { entity }, time, sim }) {
          for (const [i, { id }] of entity
            .list()
            .filter(({ name }) => name === "duck")
            .entries()) {
            const y = sim.tick() >= gravityAt ? -1e-9 : 0;
            entity.setPose(id, { position: [8 * sin(time.now() + i), y, 8 * cos(0.7 * time.now() + i)] });
          }
        },
        events: { hit: (ctx, { userId, distance }) => void hits.update(ctx, userId, (sum) => sum + distance) },
      },
    ],
    loop: {
      onInit(ctx) {
        for (let i = 0; i < 6; i++) release(ctx);
        for (let i = 0; i < 12; i++) ctx.scene.object.place("rock", 2 * i - 12, 0, 9 * ctx.rng(), { rotation: i });
        ctx.time.every(0.5 + ctx.rng(), () => ctx.game.store.set("wind", ctx.rng()));
      },
      onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
      onPlayerLeave: (ctx, { userId }) => void ctx.scene.entity.despawn(userId),
    },
  };
}

/** Takes a runner or session through the ticks after `from` up to `to`, with players who act the same in every run. */
export function play(world, from, to) {
  const actions = ["moveForward", "moveForward", "moveLeft", "sprint", "jump", "shoot"];
  for (let tick = from; tick < to; tick++) {
    const rng = seededRng(tick);
    for (const userId of ["ann", "bo", "cy"]) {
      if (tick === 0 || rng() < 0.02) world.join(userId);
      else if (rng() < 0.004) world.leave(userId);
      if (rng() < 0.003) world.command(userId, "build");
      if (rng() > 0.3) continue;
      world.input(userId, {
        tick: tick + Math.floor(6 * rng()),
        held: actions.filter(() => rng() < 0.5),
        look: { yaw: 7 * rng(), pitch: 0 },
        seen: { tick: tick - 8 * rng(), from: [2 * rng(), 0, 0] },
      });
    }
    world.tick(0.05);
  }
}
