import { expect, test } from "bun:test";
import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { connect, serve } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";

const game = defineGame({
  name: "walk",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  commands: { wave: { apply: (ctx) => ctx.game.events.emit("waved", ctx.player.userId) } },
  loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId }) },
});

test("over a real socket, a client predicts and hears events, and the server can rewind", async () => {
  const server = await serve({ resolveGame: () => ({ game }) });
  const { world } = await connect(server.port(), "ann", { game });
  const mirroredZ = () => world.ctx.scene.entity.get("ann").position[2];
  world.setInput({ held: ["moveForward"] });
  world.advance(1 / 60);
  expect([world.ctx.sim.renderPose("ann")[2] > 0, mirroredZ()]).toEqual([true, 0]);

  const heard = [];
  world.ctx.game.events.on("waved", (userId) => heard.push(userId));
  await world.run("wave");
  expect(heard).toEqual(["ann"]);

  await until(() => mirroredZ() >= 0.5);
  const [[then], [now]] = [0, Number.MAX_VALUE].map((atMs) => server.ws.rewind({ serverId: "walk", atMs }));
  expect([then.userId, then.z < now.z, now.z >= 0.5]).toEqual(["ann", true, true]);
});
