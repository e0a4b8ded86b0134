import { expect, test } from "bun:test";
import { defineProjectiles } from "../../game/combatParts.js";
import { battle } from "./battle.fixture.js";

const projectiles = defineProjectiles({
  bullet: { speed: 2000, amount: 100, lifetimeSeconds: 0.2, hits: (_ctx, id) => id !== "friend" },
  orb: { speed: 1, amount: 5, radius: 0.5 },
  grenade: {
    speed: 10,
    gravity: -10,
    onHit: (ctx, { point }) =>
      void ctx.scene.entity.effect({ at: point, radius: 4, effect: "damage", amount: 20, lineOfSight: true }),
  },
  dud: { speed: 100, onHit: () => JSON.parse("{") },
});

function range(places = {}) {
  const game = battle({ systems: [projectiles.system] });
  for (const [id, position] of Object.entries(places)) game.entity.spawn("orc", { id, position });
  const fire = (kind, direction = [0, 0, 1], origin) =>
    projectiles.fire(game.ctx, kind, { from: "ann", direction, origin });
  return { ...game, fire, hits: game.heard("projectile.hit") };
}

test("a bullet that flies 100 m a step hits the first foe on its line, and credits its shooter", () => {
  const { fire, steps, hits, heard, entity, stat } = range({
    friend: [0, 0, 5],
    first: [0, 0, 130],
    second: [0, 0, 140],
  });
  const deaths = heard("entity.died");
  const { id } = fire("bullet");
  steps(2);
  expect(hits).toEqual([
    {
      projectileId: id,
      kind: "bullet",
      from: "ann",
      surface: "entity",
      instanceId: "first",
      point: [0, 1.5, expect.closeTo(129.65)],
    },
  ]);
  expect([entity.get(id), stat("friend"), stat("second"), deaths[0].by]).toEqual([null, 100, 100, "ann"]);
  fire("bullet");
  steps(2);
  expect(hits[1].instanceId).toBe("second");
});

test("a wall 2 cm thick stops it, and a miss vanishes after its lifetime", () => {
  const { fire, steps, hits, object, entity, stat } = range({ foe: [0, 0, 51] });
  const wall = object.place("wall", 0, 0, 50);
  fire("bullet");
  const miss = fire("bullet", [1, 0, 0]).id;
  steps(3);
  expect([hits.map(({ instanceId }) => instanceId), stat("foe"), entity.get(miss).position]).toEqual([
    [wall],
    100,
    [300, 1.5, 0],
  ]);
  steps(1);
  expect(entity.get(miss)).toBeNull();
});

test("it hits a body that it starts in or that steps onto it, but not one that it has passed", () => {
  const { fire, steps, entity, stat } = range({ close: [0, 0, 0.2], late: [9, 0, 0], behind: [9, 0, 9] });
  fire("bullet");
  fire("orb", [-1, 0, 0], [-5, 1, 0]);
  steps(1);
  entity.setPose("behind", { position: [-4, 0, 0] });
  steps(1);
  entity.setPose("late", { position: [-5, 0, 0.7] });
  steps(1);
  expect([stat("close"), stat("late"), stat("behind")]).toEqual([0, 95, 100]);
});

test("a grenade lands where its parabola does, and its blast is not sheltered by what it hit", () => {
  const { fire, steps, hits, object, stat } = range({ foe: [2, 0, 10], before: [-21, 0, 1], after: [-20, 0, 3] });
  fire("grenade", [0, 1, 1], [0, 0, 0]);
  object.place("wall", -20, 0, 2);
  fire("grenade", [0, 0, 1], [-20, 1.5, 0]);
  steps(30);
  // At 45 degrees, the range is speed squared over gravity.
  expect(hits.map(({ surface }) => surface)).toEqual(["object", "ground"]);
  expect(hits[1].point[2]).toBeCloseTo(10, 1);
  expect([stat("foe"), stat("before"), stat("after")]).toEqual([80, 80, 100]);
});

test("a bad shot is refused, and an onHit that throws is reported once", () => {
  const { ctx, fire, steps, failures, entity } = range({ foe: [0, 0, 3] });
  for (const direction of [[0, 0, 0], [0, Number.NaN, 1], [1, 2], "abc", null])
    expect(fire("orb", direction).reason).toBe("invalid-direction");
  expect(fire("__proto__").reason).toBe("unknown-projectile");
  expect(projectiles.fire(ctx, "orb", { from: "nobody", direction: [0, 0, 1] }).reason).toBe("unknown-entity");
  fire("dud");
  steps(3);
  expect([failures.length, entity.ids()]).toEqual([1, ["ann", "foe"]]);
  expect(() => defineProjectiles({ arrow: { speed: -1 } })).toThrow("defineProjectiles: arrow.speed");
});
