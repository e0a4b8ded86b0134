import { defineGame } from "@jgengine/core";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { createHostedGameRunner } from "@jgengine/core/runtime/hostedGameRunner";
import { createRapierBackend } from "./index.js";

export const BACKENDS = [
  ["the built-in backend", createPhysicsWorldBackend({ onWarning() {} })],
  ["Rapier", await createRapierBackend()],
];

export const CUBE = { kind: "box", halfExtents: [0.5, 0.5, 0.5] };
export const BALL = { kind: "sphere", radius: 0.5 };
export const DOWN = { direction: [0, -1, 0], maxDistance: 100 };

const KINDS = {
  crate: { body: { shape: CUBE, mass: 2, contacts: true } },
  ball: { body: { shape: BALL } },
  lift: { body: { kind: "kinematic", shape: { kind: "box", halfExtents: [2, 0.25, 2] } } },
  zone: { body: { kind: "static", sensor: true, shape: { kind: "box", halfExtents: [2, 2, 2] } } },
  broken: { body: { shape: { kind: "sphere", radius: -1 } } },
};

/** A game at 30 Hz under a gravity of 10, whose command `do` runs a test's function. */
export function yardGame(backend, config = {}) {
  const hooks = { work: () => {} };
  const game = defineGame({
    name: "yard",
    simulation: { hz: 30 },
    content: { entityById: (kind) => KINDS[kind], objectById: () => ({ size: [2, 2, 2] }) },
    commands: { do: { apply: (ctx) => hooks.work(ctx) } },
    physics: { backend, gravity: 10 },
    ...config,
  });
  return { game, hooks };
}

/** That game, running, with what it has reported and the contacts that it has told of. */
export function yard(backend, config = {}, restore = undefined) {
  const { game, hooks } = yardGame(backend, config);
  const errors = [];
  const contacts = [];
  const runner = createHostedGameRunner({
    definition: game,
    restore,
    seed: 1,
    onError: (error) => errors.push(error.message),
  });
  const ctx = runner.context();
  ctx.physics.onContact((contact) => contacts.push(contact));
  return {
    ctx,
    runner,
    errors,
    contacts,
    physics: ctx.physics,
    told: () => contacts.splice(0).map(({ phase, a, b }) => `${phase} ${a.id} ${b.id}`),
    spawn: (kind, id, position, more = {}) => ctx.scene.entity.spawn(kind, { id, position, ...more }),
    at: (id) => ctx.scene.entity.get(id).position,
    run(seconds) {
      for (let step = 0; step < Math.round(seconds * 30); step++) runner.tick(1 / 30);
    },
    /** Runs `work` in a command that then throws. */
    undone(work) {
      hooks.work = () => {
        work();
        throw new Error("undone");
      };
      runner.join("ann");
      runner.command("ann", "do", {});
      return errors.splice(0);
    },
  };
}

/** A function for `physics.backend` that counts the backends in use, and lets a test spoil their steps. */
export function watched(backend) {
  const watch = { open: 0, beforeStep() {}, make };
  function make() {
    const made = backend.createEmpty();
    let used = false;
    return {
      ...made,
      setGravity(gravity) {
        if (!used) watch.open++;
        used = true;
        made.setGravity(gravity);
      },
      step(dt) {
        watch.beforeStep();
        made.step(dt);
      },
      dispose() {
        if (used) watch.open--;
        made.dispose();
      },
    };
  }
  return watch;
}
