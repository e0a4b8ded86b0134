import { expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { groundDistance } from "../../movement/steering.js";
import { flee, patrol, pursue, wander } from "./behaviors.js";

function field() {
  const content = { objectById: () => ({ size: [1, 3, 40] }), entityById: () => ({ stats: { health: { max: 1 } } }) };
  const { ctx, steps, failures } = play({ content });
  const { entity } = ctx.scene;
  const track = (id, count) => Array.from({ length: count }, () => steps(1) ?? entity.get(id).position);
  return { ctx, entity, steps, track, failures };
}
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test("a wanderer strolls and rests all over its range, and never beyond it or through a wall", () => {
  const { ctx, entity, track, failures } = field();
  ctx.scene.object.place("wall", 2, 0, 0);
  entity.spawn("deer", { id: "deer", behaviors: [wander({ radius: 5, speed: 4, pauseSeconds: 0.3 })] });
  const places = track("deer", 1200);
  const [xs, zs] = [0, 2].map((axis) => places.map((place) => place[axis]));
  expect(Math.max(...xs)).toBeCloseTo(1.5 - 0.35, 3);
  expect([Math.min(...xs), Math.min(...zs), -Math.max(...zs)].every((reach) => reach < -3)).toBe(true);
  expect(places.every((place) => groundDistance(place, [0, 0, 0]) <= 5)).toBe(true);
  const strides = places.slice(1).map((place, i) => groundDistance(place, places[i]));
  expect([Math.max(...strides), Math.min(...strides), failures]).toEqual([expect.closeTo(0.2), 0, []]);
});

test("a patrol loops through its points with its pauses, or ends at the last", () => {
  const { entity, steps } = field();
  const route = {
    waypoints: [
      [2, 0, 0],
      [2, 0, 2],
    ],
    speed: 2,
  };
  entity.spawn("guard", { id: "loops", behaviors: [patrol({ ...route, pauseSeconds: 0.5 })] });
  entity.spawn("guard", { id: "once", behaviors: [patrol({ ...route, loop: false })] });
  steps(25);
  expect(entity.get("loops")).toMatchObject({ position: near([2, 0, 0]), velocity: [0, 0, 0], rotationY: Math.PI / 2 });
  steps(42);
  expect([entity.get("loops").velocity, entity.get("once").velocity]).toEqual([near([0, 0, -2]), [0, 0, 0]]);
  expect([entity.get("once").position, entity.walking("once")]).toEqual([near([2, 0, 2]), null]);
});

test("a pursuer cuts off a target that crosses its view, waits short of it, and ends when it is gone", () => {
  const { entity, steps } = field();
  entity.spawn("hare", { id: "hare", position: [0, 0, 4], behaviors: [patrol({ waypoints: [[3, 0, 4]], speed: 3 })] });
  entity.spawn("fox", { id: "fox", behaviors: [pursue({ target: "hare", speed: 5, stopDistance: 0.5 })] });
  steps(3);
  expect(entity.get("fox").velocity).toEqual([expect.closeTo(3, 0), 0, expect.closeTo(4, 0)]);
  steps(40);
  expect(entity.distance("fox", "hare")).toBeWithin(0.3, 0.501);
  entity.despawn("hare");
  steps(1);
  expect(entity.walking("fox")).toBeNull();
});

test("one that flees runs until it is clear, even from where it stands", () => {
  const { entity, steps } = field();
  entity.spawn("wolf", { id: "wolf", position: [1, 0, 0] });
  entity.spawn("deer", { id: "a", movement: { walkSpeed: 4 }, behaviors: [flee({ from: "wolf", distance: 5 })] });
  entity.spawn("deer", { id: "b", behaviors: [flee({ from: [0, 0, 0], distance: 2 })] });
  steps(40);
  expect([entity.get("a").position[0], entity.get("b").position[2]]).toEqual([
    expect.closeTo(-4, 0),
    expect.closeTo(2, 0),
  ]);
  expect([entity.walking("a"), entity.walking("b")]).toEqual([null, null]);
});

test("the frozen, the dead and the halted stand still, and the same behaviour again keeps its progress", () => {
  const { entity, steps } = field();
  const route = patrol({
    waypoints: [
      [0.1, 0, 0],
      [0.1, 0, 99],
    ],
    speed: 2,
  });
  for (const id of ["frozen", "dead", "halted", "told"]) entity.spawn("guard", { id, behaviors: [route] });
  steps(2);
  entity.update("frozen", { movement: { frozen: true } });
  entity.effect({ to: "dead", effect: "damage", amount: 1 });
  entity.halt("halted");
  entity.behave("told", route);
  entity.spawn("guard", { id: "told", onExisting: "keep", behaviors: [wander({ radius: 0 })] });
  steps(1);
  expect(entity.list().map(({ velocity }) => velocity[2])).toEqual([0, 0, 0, expect.closeTo(2)]);
  expect(entity.behave("nobody", route)).toBe(false);
});

test("a bad behaviour is named, and spawns nothing", () => {
  const { entity } = field();
  expect(() => wander({})).toThrow("wander: radius");
  expect(() => patrol({ waypoints: [] })).toThrow("waypoints must list at least 1");
  expect(() => flee({ distance: 1 })).toThrow("flee: from");
  expect(() => pursue({ target: "a", sped: 1 })).toThrow('The nearest is "speed"');
  expect(() => entity.spawn("a", { behaviors: [{ kind: "fly" }] })).toThrow("A behavior's kind");
  expect(() => entity.spawn("a", { behaviors: [wander({ radius: 1 }), wander({ radius: 2 })] })).toThrow(
    "one way at a time",
  );
  expect(() => entity.spawn("a", { behaviors: [{ kind: "decide", graph: "x" }] })).toThrow('decision graph "x"');
  expect(entity.ids()).toEqual([]);
});
