import { describe, expect, test } from "bun:test";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { seededRng } from "../../math/rng.js";
import { sin } from "../../math/trig.js";
import { heightfield } from "../../world/worldFeature.js";
import { FORWARD, film, openCourse, strides } from "./course.fixture.js";

const FRAME_STRIDE = 5 / 60;
const drawnZ = (client, id = client.userId) => client.ctx.sim.renderPose(id)[2];
const trueZ = (world, id = "ann") => world.ctx.scene.entity.get(id).position[2];

/** Presses and releases keys at random, a few times a second, and keeps turning, back toward the middle. */
function wander(client, seed, actions = Object.keys(DEFAULT_WALK_CODES)) {
  const rng = seededRng(seed);
  let held = [];
  let yaw = 0;
  return client.eachFrame(() => {
    const [x, , z] = client.ctx.sim.renderPose(client.ctx.player.possession.active(client.userId));
    const strayed = Math.hypot(x, z) > 25;
    if (rng() < 0.06) held = actions.filter((action) => rng() < (action === "moveForward" ? 0.8 : 0.25));
    yaw = strayed ? Math.atan2(-x, -z) : yaw + (rng() - 0.5) * 0.2;
    client.setInput({ held, look: { yaw, pitch: 0 } });
  });
}

const OBSTACLES = {
  world: heightfield({ bounds: { w: 80, d: 80 }, heightAt: (x, z) => sin(x / 5) + sin(z / 7) }),
  content: { objectById: (kind) => ({ size: kind === "crate" ? [2, 1, 2] : [5, 4, 0.6] }) },
  loop: {
    onInit(ctx) {
      for (let n = 0; n < 120; n++) {
        const [x, z] = [ctx.rng() * 56 - 28, ctx.rng() * 56 - 28];
        const y = ctx.world.groundHeightAt(x, z) - 0.2;
        if (Math.hypot(x, z) > 4) ctx.scene.object.place(n % 2 ? "crate" : "wall", x, y, z, { rotation: n });
      }
    },
  },
};

describe("at a round trip of 150 ms with 30 ms of jitter", () => {
  test.each([20, 60])(
    "ten minutes of walking and jumping among obstacles at %d Hz need no correction",
    async (hz) => {
      const world = openCourse({ ...OBSTACLES, simulation: { hz }, replication: { aoiRadius: 32 } }, { seed: hz });
      const ann = await world.join("ann");
      const met = { walked: 0, blocked: 0, airborne: 0 };
      world.ctx.sim.addStage({
        phase: "afterTick",
        run(ctx, dt) {
          const [x, y, z] = ctx.scene.entity.get("ann").velocity;
          const speed = Math.hypot(x, z);
          met.walked += speed * dt;
          if (speed > 0.1 && speed < 4.5) met.blocked += dt;
          if (y !== 0) met.airborne += dt;
        },
      });
      wander(ann, hz);
      await world.advance(600_000);
      expect(ann.stats).toMatchObject({ corrections: 0, largestCorrection: 0 });
      expect([met.walked > 1500, met.blocked > 30, met.airborne > 60]).toEqual([true, true, true]);
    },
    120_000,
  );

  test("the avatar moves on the frame of each key press, and is never drawn backward", async () => {
    const world = openCourse();
    const ann = await world.join("ann");
    const poses = film(ann);
    for (let press = 0; press < 20; press++) {
      await world.advance(1007);
      const [before, frames] = [drawnZ(ann), poses.length];
      expect(before).toBeCloseTo(trueZ(world), 3);
      ann.setInput(FORWARD);
      await world.until(() => poses.length > frames);
      expect([drawnZ(ann) > before + 0.005, trueZ(world)]).toEqual([true, expect.closeTo(before, 3)]);
      await world.advance(13 * press);
      ann.setInput({});
    }
    expect(Math.min(...strides(poses, 2))).toBeGreaterThanOrEqual(-1e-9);
    expect(Math.max(...strides(poses, 2))).toBeLessThan(2 * FRAME_STRIDE);
  });

  test("without prediction it waits for the host", async () => {
    const world = openCourse();
    const ann = await world.join("ann", { predict: false });
    ann.setInput(FORWARD);
    await world.advance(120);
    expect(drawnZ(ann)).toBe(0);
    await world.advance(500);
    expect(drawnZ(ann)).toBeWithin(1, trueZ(world));
  });

  test("a game without a rate of its own is predicted at its host's", async () => {
    const world = openCourse({ ...OBSTACLES, simulation: {} }, { host: { tickHz: 45 } });
    const ann = await world.join("ann");
    wander(ann, "rate");
    await world.advance(20_000);
    expect([ann.stats.corrections, ann.stats.unconfirmedTicks > 5]).toEqual([0, true]);
  });

  test("a game's own movement is predicted, memory and all", async () => {
    const step = (body, input, dt, { walk }) => {
      const cooldown = input.held.includes("dash") && !(body.memory > 0) ? 1 : (body.memory ?? 0) - dt;
      return { ...walk(body, input, dt, cooldown > 0.8 ? 25 : 4), memory: Math.max(0, cooldown) };
    };
    const world = openCourse({ ...OBSTACLES, movement: { step } });
    const ann = await world.join("ann");
    const poses = film(ann);
    wander(ann, "dash", ["moveForward", "jump", "dash"]);
    await world.advance(30_000);
    expect([ann.stats.corrections, Math.max(...strides(poses, 0)) > 15 / 60]).toEqual([0, true]);
  });

  test("a possessed entity is predicted, even a hidden one far away", async () => {
    const world = openCourse({ replication: { aoiRadius: 32 } });
    const ann = await world.join("ann");
    const { scene, player } = world.ctx;
    scene.entity.spawn("drone", { id: "drone", position: [500, 0, 0], hidden: true, movement: { walkSpeed: 9 } });
    player.possession.own("ann", "drone");
    player.possession.possess("ann", "drone");
    await world.advance(1000);
    expect([ann.ctx.player.possession.active("ann"), ann.ctx.scene.entity.ids()]).toEqual(["drone", ["drone"]]);
    ann.setInput(FORWARD);
    await world.advance(60);
    expect([drawnZ(ann, "drone") > 0.3, trueZ(world, "drone")]).toEqual([true, 0]);
    await world.advance(1000);
    player.possession.possess("ann", "ann");
    await world.advance(1000);
    expect([ann.stats.corrections, ann.ctx.scene.entity.ids(), drawnZ(ann) > trueZ(world)]).toEqual([0, ["ann"], true]);
  });

  test("a shove is predicted from the frame that tells of it, with one correction at most", async () => {
    const world = openCourse();
    const ann = await world.join("ann");
    await world.advance(1000);
    const poses = film(ann);
    world.ctx.sim.addStage({
      phase: "afterTick",
      run(ctx, _dt, tick) {
        if (tick !== 40) return;
        ctx.game.players.motion("ann").pushHorizontal(0, 8);
        ctx.game.players.motion("ann").impulse(5);
      },
    });
    await world.advance(4000);
    expect([ann.stats.corrections <= 1, trueZ(world) > 1, drawnZ(ann)]).toEqual([true, true, trueZ(world)]);
    expect(Math.max(...strides(poses, 2))).toBeLessThan(0.4);
  });

  test("a small move by the host is smoothed, and a large one snaps", async () => {
    const world = openCourse();
    const ann = await world.join("ann");
    const poses = film(ann);
    const moveTo = async (z) => {
      poses.length = 0;
      world.ctx.scene.entity.setPose("ann", { position: [0, 0, z] });
      await world.advance(2000);
      return [Math.max(...strides(poses, 2)), drawnZ(ann), ann.stats.lastCorrection];
    };
    await world.advance(500);
    expect(await moveTo(1)).toEqual([expect.closeTo(0.19, 1), 1, 1]);
    expect(await moveTo(6)).toEqual([5, 6, 5]);
  });

  test("a teleport is no correction", async () => {
    const world = openCourse();
    const ann = await world.join("ann");
    await world.advance(500);
    world.ctx.scene.entity.setPose("ann", { position: [0, 0, 24] });
    await world.advance(500);
    expect([drawnZ(ann), ann.stats]).toMatchObject([24, { corrections: 0, largestCorrection: 0 }]);
  });

  test("slow motion and a pause are predicted", async () => {
    const world = openCourse({ time: { speed: 0.3 } });
    const ann = await world.join("ann");
    wander(ann, "slow");
    await world.advance(10_000);
    expect(ann.stats.corrections).toBe(0);
    world.ctx.time.pause();
    await world.advance(2000);
    expect(drawnZ(ann)).toBe(trueZ(world));
  });

  test("an avatar that the game moves by itself is drawn as smoothly as any entity", async () => {
    const onTick = (ctx) => ctx.scene.entity.setPose("ann", { position: [0, 0, 5 * ctx.time.now()] });
    const world = openCourse({ input: {}, loop: { onTick } });
    const ann = await world.join("ann");
    await world.advance(4000);
    const poses = film(ann);
    await world.advance(4000);
    for (const stride of strides(poses, 2)) expect(stride).toBeWithin(0.85 * FRAME_STRIDE, 1.15 * FRAME_STRIDE);
    expect(ann.stats.corrections).toBe(0);
  });

  test("prediction is exact again after a cut, a crash and a jump back in time", async () => {
    const world = openCourse(OBSTACLES);
    const ann = await world.join("ann");
    const early = world.ctx.snapshot();
    wander(ann, "faults");
    for (const fault of [() => ann.link.cut(), () => world.crash(), () => world.ctx.hydrate(early)]) {
      await world.advance(3000);
      fault();
      await world.advance(4000);
      const { corrections } = ann.stats;
      await world.advance(10_000);
      expect([ann.status, ann.stats.corrections]).toEqual(["connected", corrections]);
    }
  });
});

test("a host that is stepped by hand takes input at once, and is still predicted", async () => {
  const world = openCourse({}, { ticking: false, link: {} });
  const ann = await world.join("ann");
  ann.setInput(FORWARD);
  await world.advance(40);
  expect(drawnZ(ann)).toBeGreaterThan(0.1);
  for (let tick = 0; tick < 40; tick++) world.host.tick(0.05);
  expect(trueZ(world)).toBe(10);
});

test("with round trips of 500 ms and then 30 s without an acknowledgement, history and replay stay bounded", async () => {
  let steps = 0;
  const step = (body, input, dt, { ctx, walk }) => {
    if (ctx !== world.ctx) steps++;
    return walk(body, input, dt);
  };
  const world = openCourse({ movement: { step }, simulation: { hz: 60 } }, { link: { rttMs: 500 } });
  const ann = await world.join("ann");
  let most = { ticks: 0, steps: 0 };
  ann.eachFrame(() => {
    most = { ticks: Math.max(most.ticks, ann.stats.unconfirmedTicks), steps: Math.max(most.steps, steps) };
    steps = 0;
  });
  wander(ann, "stall");
  await world.advance(10_000);
  expect([ann.stats.corrections, most.ticks]).toEqual([0, expect.closeTo(35, -1)]);
  ann.link.set({ stalled: "down" });
  await world.advance(30_000);
  ann.link.heal();
  await world.advance(20_000);
  expect([ann.status, most.ticks <= 62, most.steps <= 2 * 62]).toEqual(["connected", true, true]);
});

describe("a hidden tab whose timers fire once a minute", () => {
  test.each([60, 0])(
    "lets go of its input, keeps its seat, and does not fast-forward (frames: %d Hz)",
    async (clientHz) => {
      const world = openCourse({}, { clientHz });
      const ann = await world.join("ann");
      ann.setInput(FORWARD);
      await world.advance(1000);
      ann.setHidden(true);
      await world.advance(600_000);
      const stoppedAt = trueZ(world);
      ann.setHidden(false);
      await world.advance(100);
      expect([ann.status, drawnZ(ann), ann.ctx.input.held()]).toEqual(["connected", stoppedAt, []]);
      await world.advance(2000);
      expect([stoppedAt < 11, trueZ(world)]).toEqual([true, stoppedAt]);
      ann.setInput(FORWARD);
      await world.advance(1000);
      expect(drawnZ(ann) - stoppedAt).toBeWithin(4.5, 5.5);
    },
  );
});

describe("the host", () => {
  async function rawClient(world) {
    const connection = world.router.connect({ isLocal: true, send() {}, close() {} });
    const send = (message) => connection.handleRaw(JSON.stringify({ v: 1, id: 1, serverId: "course", ...message }));
    send({ t: "hello", userId: "ann" });
    send({ t: "join", gameId: "course" });
    await world.advance(0);
    return (frame) => send({ t: "input", id: undefined, frame });
  }

  test("gives no speed for a flood of input, whatever ticks it claims", async () => {
    const world = openCourse();
    const send = await rawClient(world);
    for (let tick = 1; tick <= 40; tick++) {
      for (let n = 0; n < 40; n++) send({ ...FORWARD, axes: { moveZ: 50 }, tick: n });
      await world.advance(50);
    }
    expect(trueZ(world)).toBeWithin(9, 0.25 * world.ctx.sim.tick() + 1e-9);
  });

  test("lets go of input that is not repeated for a second, but not because it stalled itself", async () => {
    const world = openCourse();
    const send = await rawClient(world);
    const look = { yaw: 1, pitch: 0 };
    send({ ...FORWARD, look });
    await world.advance(100);
    world.stallHost(3000);
    await world.advance(3100);
    expect(world.ctx.game.players.input("ann").held).toEqual(["moveForward"]);
    await world.advance(1000);
    expect(world.ctx.game.players.input("ann")).toEqual({ held: [], look, pointer: null });
  });

  test("counts a key press that runs a command toward the limit on commands", async () => {
    const commands = { dig: { apply: (ctx) => ctx.game.economy.grant("ann", "gold", 1) } };
    const router = { limits: { runCommand: { count: 3, perMs: 60_000 } } };
    const world = openCourse({ input: { ...DEFAULT_WALK_CODES, dig: ["KeyE"] }, commands }, { router });
    const send = await rawClient(world);
    for (let n = 0; n < 20; n++) {
      send({ held: n % 2 ? ["moveForward"] : ["moveForward", "dig"] });
      await world.advance(50);
    }
    expect([world.ctx.game.economy.balance("ann", "gold"), trueZ(world) > 4]).toEqual([3, true]);
  });
});
