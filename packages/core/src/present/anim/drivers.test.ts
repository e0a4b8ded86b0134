import { expect, test } from "bun:test";
import { defineGame } from "../../game/defineGame.js";
import { play } from "../../game/play.fixture.js";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";
import { createTestWorld } from "../../testing/world/createTestWorld.js";
import { floorUnder } from "./animContext.js";
import { ANIM_PARAMS_KEY, setAnimParams } from "./animParams.js";
import { defineAnimator } from "./defineAnimator.js";
import { locomotionGraph } from "./locomotionGraph.js";
import { onAnimTriggers, ShownAnimation } from "./shownAnimation.js";

const ahead = (z) => [0, 0, z];
const near = (point) => point.map((value) => expect.closeTo(value, 2));
const clips = {
  idle: { duration: 1 },
  roll: { duration: 0.5, root: { times: [0, 0.5], positions: [0, 2].map(ahead) } },
};
const states = {
  idle: { kind: "clip", clip: "idle" },
  roll: { kind: "clip", clip: "roll", loop: false, rootMotion: true },
};
const graph = {
  layers: [
    { id: "base", entry: "idle", states, transitions: [{ from: "*", to: "roll", trigger: "roll", duration: 0 }] },
  ],
  events: [{ clip: "roll", atSec: 0.25, name: "dust" }],
};
const mortal = locomotionGraph({ idle: "idle", oneShots: { hit: "idle", death: "roll" } });
const content = {
  entityById: () => ({ stats: { health: { max: 5 } }, receive: { damage: { order: ["health"] } } }),
  objectById: (kind) => ({ size: [1, kind === "wall" ? 3 : 0.3, 1] }),
};

function shown(ctx, id, own = graph) {
  const animation = new ShownAnimation({ ctx, seam: "entity", id, graph: own, clips });
  onAnimTriggers(ctx, (to, ...cue) => to === id && animation.trigger(...cue));
  const frame = (dt = 0.05) =>
    animation.advance(dt, ctx.scene.entity.get(id).position, ctx.scene.entity.get(id).rotationY);
  return { animation, frame };
}

test("an animator moves an entity by its root, up to a wall, and a renderer does not move it again", () => {
  const animator = defineAnimator("imp", { graph, clips });
  const { ctx, entity, object, steps, failures } = play({ content, systems: [animator.system] });
  const heard = [];
  ctx.game.events.on("animator.event", ({ instanceId, name }) => heard.push(`${instanceId} ${name}`));
  entity.spawn("imp", { id: "imp", rotationY: Math.PI / 2 });
  object.place("wall", 3.5, 0, 0);
  const { frame } = shown(ctx, "imp");
  for (const x of [2, 2.65]) {
    entity.animate("imp", "roll");
    for (let i = 0; i < 15; i++) steps(1) ?? frame();
    expect(entity.get("imp").position).toEqual(near([x, 0, 0]));
  }
  expect([heard, failures, animator.stateOf(ctx, "imp")]).toEqual([["imp dust", "imp dust"], [], "roll"]);
});

test("an animator follows hits, death and revival", () => {
  const animator = defineAnimator("imp", { graph: mortal, clips });
  const { ctx, entity, steps } = play({ content, systems: [animator.system] });
  entity.spawn("imp", { id: "imp" });
  const seen = [
    () => entity.hitReaction({ to: "imp" }),
    () => entity.effect({ to: "imp", effect: "damage", amount: 9 }),
    () => entity.stats.set("imp", "health", { current: 1 }),
  ].map((act) => {
    act();
    steps(2);
    return animator.stateOf(ctx, "imp");
  });
  expect(seen).toEqual(["hit", "death", "locomotion"]);
  expect(() => defineAnimator("imp", { graph, clips: {} })).toThrow('Animator "imp": clips has no "idle"');
});

test("a mirror is sent parameters and triggers, hears its own clip events, and moves nothing", async () => {
  const commands = {
    roll: {
      apply(ctx) {
        setAnimParams(ctx, "imp", { angry: true, mood: 2 });
        setAnimParams(ctx, "imp", { mood: null });
        ctx.scene.entity.blackboard.set("imp", ANIM_PARAMS_KEY, { secret: 1 });
        ctx.scene.entity.animate("imp", "roll");
      },
    },
  };
  const loop = { onInit: (ctx) => void ctx.scene.entity.spawn("imp", { id: "imp", meta: { name: "Nix" } }) };
  const world = createTestWorld({ game: defineGame({ name: "imps", commands, loop }) });
  const ann = await world.join("ann");
  const { animation, frame } = shown(ann.ctx, "imp");
  const heard = [];
  ann.ctx.game.events.on("animation.event", ({ name }) => heard.push(name));
  const ran = ann.run("roll");
  await world.advance(500);
  expect(await ran).toEqual({ ok: true });
  expect(frame(0.5).rootDelta).toEqual([0, 0, 2]);
  expect(ann.ctx.scene.entity.get("imp")).toMatchObject({ position: [0, 0, 0], meta: { name: "Nix" } });
  expect([animation.params.angry, animation.params.mood, animation.params.secret]).toEqual([
    true,
    undefined,
    undefined,
  ]);
  expect(heard).toEqual(["dust"]);
  await world.close();
});

test("a shown entity has a smoothed speed in its own frame, ignores a teleport, and is airborne through a jump", () => {
  const { ctx, entity, steps } = play();
  entity.spawn("hero", { id: "ann", role: "player" });
  const { animation, frame } = shown(ctx, "ann");
  const flight = Array.from({ length: 40 }, (_, i) => {
    steps(1, { held: i === 1 ? ["jump"] : [] });
    frame();
    return animation.grounded ? "_" : "^";
  });
  expect(flight.join("")).toMatch(/^_+\^{8,}_+$/);
  entity.setPose("ann", { position: [90, 0, 0] });
  frame();
  expect(animation.params.speed).toBe(0);
  const speeds = Array.from({ length: 20 }, (_, i) => {
    entity.setPose("ann", { position: [89.9 - 0.1 * i, 0, 0], rotationY: 0 });
    return frame() && animation.params.speed;
  });
  expect(speeds[0]).toBeWithin(0.5, 1.5);
  expect([animation.params.speed, animation.params.right, animation.params.forward]).toEqual(near([2, 2, 0]));
});

test("what is healed as it dies does not stay lying", () => {
  const animator = defineAnimator("imp", { graph: mortal, clips });
  const { ctx, entity, steps } = play({ content, systems: [animator.system] });
  entity.spawn("imp", { id: "imp" });
  ctx.game.events.on("entity.died", () => void entity.stats.set("imp", "health", { current: 5 }));
  const { frame } = shown(ctx, "imp", mortal);
  frame();
  entity.effect({ to: "imp", effect: "damage", amount: 9 });
  for (let i = 0; i < 10; i++) steps(1) ?? frame();
  expect([animator.stateOf(ctx, "imp"), frame().clips.map(({ clip }) => clip)]).toEqual(["locomotion", ["idle"]]);
});

test("what is dead when it first shows is already lying down", () => {
  const { ctx, entity } = play({ content });
  entity.spawn("imp", { id: "imp" });
  entity.stats.set("imp", "health", { current: 0 });
  expect(shown(ctx, "imp", mortal).frame().clips).toMatchObject([{ clip: "roll", time: 0.5, weight: 1 }]);
});

test("parameters are checked, and never replace a meta that is no object", () => {
  const { ctx, entity } = play();
  entity.spawn("imp", { id: "imp", meta: "Nix" });
  expect(() => setAnimParams(ctx, "imp", { mood: "sad" })).toThrow("mood");
  expect(() => setAnimParams(ctx, "imp", { mood: 1 })).toThrow('meta of "imp"');
  expect(setAnimParams(ctx, "nobody", { mood: 1 })).toBe(false);
});

test.each([false, true])("the floor under a foot is the ground or an object's top (physics: %p)", (hasPhysics) => {
  const physics = hasPhysics ? { backend: createPhysicsWorldBackend() } : undefined;
  const { ctx, entity, object, steps } = play({ content, physics });
  entity.spawn("hero", { id: "ann", role: "player", position: [0.9, 0, 0] });
  object.place("step", 0, 0, 0);
  steps(2);
  const floors = [0.4, 0.6, 1].map((x) => floorUnder(ctx, [x, 0.4, 0]));
  expect(floors).toEqual([0.3, 0, 0].map((y) => expect.closeTo(y, 1)));
});
