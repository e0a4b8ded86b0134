import { expect } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createHostedWorldSession } from "../host/hostedWorldSession.js";
import { liveWorld } from "../host/liveWorld.js";
import { createMirroredWorld } from "../host/mirroredWorld.js";

/** A hosted world whose binary frames go straight into mirrors. */
export function replicated(config = {}) {
  const definition = defineGame({ name: "test", simulation: { hz: 20 }, ...config });
  const onError = (error) => {
    throw error;
  };
  const session = createHostedWorldSession({ definition, onError });
  const hosted = liveWorld(session, "epoch-1");
  const world = { ...hosted, ...hosted.live };
  const ctx = session.runner().context();

  function watch(userId, role = "player") {
    const mirror = createMirroredWorld({ definition, player: { userId } });
    const client = { viewer: { userId, role }, mirror, ctx: mirror.ctx, frames: [], backlog: 0 };
    client.watch = world.watch(client.viewer, {
      backlog: () => client.backlog,
      send(frame) {
        client.frames.push(frame);
        mirror.apply(frame);
      },
    });
    return client;
  }

  function tick(seconds = 0.05) {
    world.tick(seconds);
    world.broadcast();
  }

  return { definition, session, world, ctx, watch, tick };
}

/** Holds a mirror to the wire's promise: all as the host has it, with others' poses rounded and their velocity derived. */
export function expectMirrored(host, { viewer, ctx }) {
  const { entities: expected, ...expectedRest } = host.snapshot(viewer);
  const { entities: actual, ...actualRest } = ctx.snapshot();
  expect(actualRest).toEqual(expectedRest);
  expect(actual.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
  const traitsOf = ({ id, name, role, movement, hidden, meta }) => ({ id, name, role, movement, hidden, meta });
  expect(actual.map(traitsOf)).toEqual(expected.map(traitsOf));
  const strays = expected.filter((truth, i) => {
    const far = truth.position.some((value, axis) => !(Math.abs(value - actual[i].position[axis]) <= 1 / 256));
    return (
      far || ["rotationX", "rotationY", "rotationZ"].some((key) => !(Math.abs(truth[key] - actual[i][key]) <= 0.002))
    );
  });
  expect(strays).toEqual([]);
  const bodyId = host.player.possession.active(viewer.userId);
  if (viewer.role !== "spectator") expect(ctx.scene.entity.get(bodyId)).toEqual(host.scene.entity.get(bodyId));
}
