import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { expectMirrored } from "../net/replicator.fixture.js";
import { diary, openTavern, tavern } from "../testing/world/tavern.fixture.js";
import { createMirroredWorld } from "./mirroredWorld.js";

const whisper = { ...tavern.commands.confide, durable: false };
const game = defineGame({ ...tavern, commands: { whisper } });
const open = () => openTavern({ game, ticking: false });

/** A seat whose frames go straight into a mirror. `onNextFrame` runs once, while the host is still sending. */
async function sit(world, userId) {
  const { seat } = await world.wait(world.host.join({ gameId: game.name, userId }));
  const { ctx, apply } = createMirroredWorld({ definition: game, player: { userId } });
  const client = { seat, ctx, viewer: { userId, role: "player" }, onNextFrame: undefined };
  seat.stream({
    backlog: () => 0,
    send(frame) {
      const { onNextFrame } = client;
      client.onNextFrame = undefined;
      apply(frame);
      onNextFrame?.();
    },
  });
  await world.advance(0);
  return client;
}

test.each(["ann", "bob"])(
  "a command of %s that is run while frames go out is answered after its writes",
  async (id) => {
    const world = open();
    const clients = { ann: await sit(world, "ann"), bob: await sit(world, "bob") };
    const { seat, ctx } = clients[id];
    let shown: Promise<string>;
    clients.ann.onNextFrame = () => {
      shown = seat.run({ command: "whisper", input: "hi" }).then(() => diary.read(ctx, id));
    };
    world.host.tick(0.05);
    expect(await world.wait(shown)).toBe("hi");
  },
);

test("a step that is taken while frames go out costs nobody a frame", async () => {
  const world = open();
  const [ann, bob] = [await sit(world, "ann"), await sit(world, "bob")];
  ann.onNextFrame = () => world.host.tick(0.05);
  diary.write(world.ctx, "bob", "hi");
  world.host.tick(0.05);
  await world.advance(100);
  for (const client of [ann, bob]) expectMirrored(world.ctx, client);
  expect(bob.ctx.sim.tick()).toBe(2);
});

test("input expires though it was given in answer to the expiry of the last", async () => {
  const world = open();
  const { seat } = await sit(world, "ann");
  const held = () => world.ctx.game.players.input("ann").held;
  const steer = () => seat.input({ held: ["moveForward"], pointer: null });
  world.host.start();
  steer();
  await world.advance(500);
  const stop = world.ctx.subscribe(() => {
    if (held().length > 0) return;
    stop();
    steer();
  });
  await world.advance(1000);
  expect(held()).toEqual(["moveForward"]);
  await world.advance(1000);
  expect(held()).toEqual([]);
});

test("a world that is not stepped keeps no seat that has ended", async () => {
  const world = open();
  const { seat: bob } = await sit(world, "bob");
  for (let visit = 0; visit < 6; visit++) {
    const { seat } = await sit(world, "ann");
    seat.input({ held: ["moveForward"], pointer: null });
    if (visit % 2 === 1) seat.detach();
  }
  expect(bob.room.seating.steering.size).toBe(0);
});
