import { describe, expect, test } from "bun:test";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { cos, sin } from "../../math/trig.js";
import { FORWARD, film, openCourse, strides } from "./course.fixture.js";

const CHEST = 1;

/** A target that runs round a circle at 6 m/s, 15 m off. */
const RUNNER = {
  onInit: (ctx) => void ctx.scene.entity.spawn("target", { id: "target", position: [0, 0, 19] }),
  onTick(ctx) {
    const angle = 1.5 * ctx.time.now();
    ctx.scene.entity.setPose("target", { position: [4 * sin(angle), 0, 15 + 4 * cos(angle)] });
  },
};

const shoot = {
  durable: false,
  apply(ctx, direction) {
    const hit = ctx.sim.asSeen(() => {
      const [x, y, z] = ctx.scene.entity.get(ctx.player.userId).position;
      return ctx.scene.entity.raycast({ origin: [x, y + CHEST, z], direction, maxDistance: 100 });
    });
    return hit?.id === "target" ? null : { reason: "missed" };
  },
};

/** Ann strafes, and fires 1,000 shots at the target as it is drawn. Gives the share that hit. */
async function hitRate({ hz, rewindMs }) {
  const world = openCourse({ simulation: { hz }, replication: { rewindMs }, commands: { shoot }, loop: RUNNER });
  const ann = await world.join("ann");
  const shots = [];
  let frame = 0;
  const stop = ann.eachFrame(() => {
    ann.setInput({ held: [++frame % 100 < 50 ? "moveLeft" : "moveRight"] });
    const [own, target] = ["ann", "target"].map((id) => ann.ctx.sim.renderPose(id));
    if (frame % 7 === 0) shots.push(ann.run("shoot", [target[0] - own[0], 0, target[2] - own[2]]));
  });
  await world.until(() => shots.length === 1000);
  stop();
  return (await world.wait(Promise.all(shots))).filter(({ ok }) => ok).length / 1000;
}

describe("at a round trip of 150 ms with 30 ms of jitter", () => {
  test.each([20, 60])(
    "at %d Hz, 99 in 100 shots at a target as it is drawn hit, and without rewind most miss",
    async (hz) => {
      const rates = [await hitRate({ hz }), await hitRate({ hz, rewindMs: 0 })];
      expect(rates[0]).toBeGreaterThanOrEqual(0.99);
      expect(rates[1]).toBeLessThan(0.3);
    },
  );

  test("others are drawn at an even pace, and a teleport is not drawn as a glide", async () => {
    let shift = 0;
    const onTick = (ctx) => ctx.scene.entity.setPose("target", { position: [shift + 6 * ctx.time.now(), 0, 0] });
    const world = openCourse({ loop: { ...RUNNER, onTick } });
    const ann = await world.join("ann");
    await world.advance(4000);
    const poses = film(ann, "target");
    await world.advance(10_000);
    shift = 50;
    await world.advance(10_000);
    const odd = strides(poses, 0).filter((stride) => Math.abs(stride - 0.1) > 0.02);
    // It waits out the step in which it was moved, which is three frames.
    expect(odd.length).toBeWithin(1, 6);
    expect(odd.filter((stride) => stride > 0.12)).toEqual([expect.closeTo(50.3, 0)]);
  });
});

describe("time", () => {
  test("the interpolation delay follows the jitter, and the round trip and the host's clock are known", async () => {
    const world = openCourse({}, { link: { rttMs: 100, jitterMs: 0 } });
    const ann = await world.join("ann");
    const delayAfter = async (link) => {
      world.setLink(link);
      await world.advance(30_000);
      expect(ann.rtt.smoothedMs).toBeCloseTo(link.rttMs, -2);
      expect(Math.abs(ann.serverNow() - world.router.now())).toBeLessThanOrEqual(link.jitterMs / 2 + 1);
      return ann.stats.interpolationDelayMs;
    };
    expect(await delayAfter({ rttMs: 100, jitterMs: 0 })).toBeWithin(49, 70);
    expect(await delayAfter({ rttMs: 300, jitterMs: 100 })).toBeWithin(120, 170);
    expect(await delayAfter({ rttMs: 40, jitterMs: 0 })).toBeWithin(49, 70);
  });

  test.each([
    ["the host stalls for 3 s", (world) => world.stallHost(3000)],
    [
      "the link stalls for 3 s",
      (world, ann) => [ann.link.set({ stalled: "both" }), world.clock.after(3000, ann.link.heal)],
    ],
    ["the host's wall clock jumps by an hour", (world) => world.jumpWallClock(3_600_000)],
    ["the client's wall clock jumps back by an hour", (_, ann) => ann.jumpWallClock(-3_600_000)],
  ])("after %s, the delay, the lead and the clock are back to normal within seconds", async (_, fault) => {
    const world = openCourse({ loop: RUNNER });
    const ann = await world.join("ann");
    await world.advance(5000);
    fault(world, ann);
    await world.advance(3000 + 6000);
    const { interpolationDelayMs, unconfirmedTicks } = ann.stats;
    const drawn = ann.ctx.sim.renderPose("target");
    const [x, , z] = world.ctx.scene.entity.get("target").position;
    expect([interpolationDelayMs < 110, unconfirmedTicks <= 7]).toEqual([true, true]);
    expect(Math.hypot(drawn[0] - x, drawn[2] - z)).toBeLessThan(6 * 0.22);
    expect(Math.abs(ann.serverNow() - world.router.now())).toBeLessThan(16);
  });
});

describe("looking back", () => {
  /** The target is at x = tick. `where` notes where it was seen. */
  function openLine(replication = {}, options = {}) {
    const seen = [];
    const xOf = (ctx) => ctx.scene.entity.get("target").position[0];
    const onTick = (ctx) => ctx.scene.entity.setPose("target", { position: [ctx.sim.tick(), 0, 0] });
    const commands = {
      where: { apply: (ctx) => void seen.push([ctx.sim.asSeen(() => xOf(ctx)) - xOf(ctx), xOf(ctx) - ctx.sim.tick()]) },
      meddle: { apply: (ctx) => ctx.sim.asSeen(() => ctx.scene.entity.despawn("target")) },
    };
    const input = { ...DEFAULT_WALK_CODES, where: ["KeyE"] };
    return { seen, world: openCourse({ replication, commands, input, loop: { ...RUNNER, onTick } }, options) };
  }

  test("the host clamps what a client claims to have seen, and puts everything back", async () => {
    const { world, seen } = openLine({ rewindMs: 500 });
    const joined = await world.wait(world.host.join({ userId: "ann", gameId: "course" }));
    await world.advance(5000);
    const now = world.ctx.sim.tick();
    for (const tick of [now - 2.25, -1e300, 1e300]) void joined.seat.run({ command: "where", seen: { tick } });
    void joined.seat.run({ command: "where" });
    await world.advance(100);
    expect(seen).toEqual([
      [-2.25, 0],
      [-10, 0],
      [0, 0],
      [0, 0],
    ]);
  });

  test("the host takes a sender's own position only within reach of the true one, and not through a wall", async () => {
    const seen = [];
    const where = { apply: (ctx) => void seen.push(ctx.sim.asSeen(() => ctx.scene.entity.get("ann").position)) };
    const world = openCourse({ commands: { where } });
    const { seat } = await world.wait(world.host.join({ userId: "ann", gameId: "course" }));
    const claim = (from) => void seat.run({ command: "where", seen: { tick: 0, from } });
    world.ctx.scene.object.place("crate", -0.9, 0, 0);
    for (const from of [
      [0.1, 0, 0],
      [9, 0, 0],
      [-9, 0, 0],
      [0, -9, 0],
      [1e300, 0, 0],
    ])
      claim(from);
    await world.advance(100);
    expect(seen.map(([x, y]) => x + y)).toEqual([0.1, 0.35, -0.05, 0, 0].map((x) => expect.closeTo(x)));
    expect(world.ctx.scene.entity.get("ann").position).toEqual([0, 0, 0]);
  });

  test("a key press carries what was drawn too, and a query cannot write", async () => {
    const { world, seen } = openLine();
    const ann = await world.join("ann");
    await world.advance(3000);
    const drawn = ann.ctx.sim.renderPose("target")[0];
    const ticksAfter = [];
    world.ctx.sim.addStage({ phase: "beforeMovement", run: (_ctx, _dt, tick) => seen[0] && ticksAfter.push(tick) });
    ann.setInput({ held: ["where"] });
    await world.advance(1000);
    expect(ticksAfter[0] - 1 + seen[0][0]).toBeCloseTo(drawn, 6);
    expect(await world.wait(ann.run("meddle"))).toEqual({ ok: false, reason: "command-failed" });
    expect(world.takeErrors().map(({ error }) => error.message)).toEqual([
      expect.stringContaining("sim.asSeen may only read"),
    ]);
  });

  test("the router says where players were, within the history that it keeps", async () => {
    const world = openCourse();
    const ann = await world.join("ann");
    ann.setInput(FORWARD);
    await world.advance(5000);
    const zAgo = (ms) => world.router.rewind({ serverId: "course", atMs: world.router.now() - ms })[0].z;
    const z = world.ctx.scene.entity.get("ann").position[2];
    expect(world.router.rewind({ serverId: "course", atMs: 1e15 })).toEqual([{ userId: "ann", x: 0, y: 0, z }]);
    expect([zAgo(100) - zAgo(430), z - zAgo(60_000)]).toEqual([expect.closeTo(5 * 0.33), 5]);
    expect(world.router.rewind({ serverId: "other", atMs: 0 })).toEqual([]);
    expect(() => world.router.rewind({ serverId: "course", atMs: NaN })).toThrow("atMs");
  });
});
