import { expect, onTestFinished, test } from "bun:test";
import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { defineRagdoll, HUMANOID_RAGDOLL } from "@jgengine/core/world";

const dummy = defineRagdoll("dummy");

function play() {
  const warnings = [];
  const backend = createPhysicsWorldBackend({ onWarning: (text) => warnings.push(text) });
  const runner = createHeadlessRunner({
    definition: defineGame({ name: "dolls", physics: { backend } }),
    player: { userId: "ann" },
  });
  onTestFinished(() => runner.dispose());
  return { runner, ctx: runner.ctx, entity: runner.ctx.scene.entity, warnings };
}

test("where bodies do not turn, a ragdoll falls as one stiff piece, and the backend says so", () => {
  const { runner, ctx, entity, warnings } = play();
  const id = dummy.spawn(ctx, { position: [0, 1, 0], rotationY: Math.PI / 2 });
  for (let step = 0; step < 20; step++) runner.step(0.05);
  expect(entity.get(`${id}.head`).position[1]).toBeCloseTo(1.67, 1);
  expect(entity.get(`${id}.armLeft`)).toMatchObject({
    name: "dummy.arm",
    position: [0, 1.31, -0.29].map((n) => expect.closeTo(n, 1)),
  });
  expect(warnings.join()).toContain("ball");
});

test("an impulse is shared by mass, or goes to one part", () => {
  const { ctx, entity } = play();
  const id = dummy.spawn(ctx, { position: [0, 0, 0], velocity: [0, 1, 0] });
  dummy.applyImpulse(ctx, id, [140, 0, 0]);
  dummy.applyImpulse(ctx, id, [0, 0, 10], "head");
  for (const { name, velocity } of entity.list())
    expect(velocity).toEqual([expect.closeTo(2), 1, name === "dummy.head" ? 2 : 0]);
  expect(dummy.applyImpulse(ctx, "nobody", [1, 0, 0])).toBe(false);
  expect(() => dummy.applyImpulse(ctx, id, [1, 0, 0], "tail")).toThrow("part must be one of");
});

test("it is removed whole, even after losing a limb, and a spawn that fails leaves nothing", () => {
  const { ctx, entity } = play();
  dummy.spawn(ctx, { id: "bob", position: [0, 0, 0] });
  const [joint] = ctx.physics.jointsOf("bob.head");
  entity.despawn("bob.shinLeft");
  expect(Object.keys(dummy.parts(ctx, "bob"))).toHaveLength(10);
  expect([dummy.remove(ctx, "bob"), dummy.remove(ctx, "bob"), entity.ids(), ctx.physics.joint(joint)]).toEqual([
    true,
    false,
    [],
    null,
  ]);
  entity.spawn("hat", { id: "cy.head" });
  expect(() => dummy.spawn(ctx, { id: "cy", position: [0, 0, 0] })).toThrow("cy.head");
  expect([entity.ids(), dummy.ids(ctx)]).toEqual([["cy.head"], []]);
});

const [pelvis, chest, head] = HUMANOID_RAGDOLL;

test.each([
  ["parts must list at least 1", []],
  ["parts[1].joint.parent must name an earlier part", [pelvis, head]],
  ['parts[1].name is "pelvis"', [pelvis, pelvis]],
  ["parts[0].body.mass", [{ ...pelvis, body: { ...pelvis.body, mass: -1 } }]],
  ["parts[1].joint.axis", [pelvis, { ...chest, joint: { ...chest.joint, axis: [0, 0, 0] } }]],
])("a mistake is named: %s", (message, parts) => expect(() => defineRagdoll("x", { parts })).toThrow(message));
