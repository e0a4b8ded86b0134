import { expect, test } from "bun:test";
import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { scenario } from "../../core/src/host/scenario.fixture.js";
import { fileWorldPersistence } from "./index.js";
import { folder } from "./testing/atEnd.fixture.js";
import { connect, serve } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";

const game = defineGame(scenario.game);
const TICKS = 240;
const RESTART_AT = 121;

/** A connection lets go of its input when it drops, so in both runs the player does so before the restart. */
function actions(tick) {
  const calls = [];
  scenario.act(tick, {
    input: (frame) => calls.push(["input", frame]),
    command: (...args) => calls.push(["command", ...args]),
  });
  return tick === RESTART_AT - 1 ? [["input", {}]] : calls;
}

test("a run over a socket, restarted on a file store halfway, ends with the hash of the same run headless", async () => {
  const headless = createHeadlessRunner({ definition: game, player: { userId: "ann" }, seed: "fixed" });
  const dir = folder();
  const boot = async (port) => {
    const options = { resolveGame: () => ({ game, seed: "fixed" }), limits: { runCommand: { count: 1e6, perMs: 1 } } };
    const server = await serve({ ...options, persistence: fileWorldPersistence(dir), port });
    server.stop();
    return server;
  };
  let server = await boot(0);
  const port = server.port();
  const { world } = await connect(port, "ann", { game });

  for (let tick = 0; tick < TICKS; tick++) {
    if (tick === RESTART_AT) {
      await server.close();
      await until(() => world.status === "reconnecting");
      server = await boot(port);
    }
    for (const [kind, ...args] of actions(tick)) {
      headless[kind](...args);
      expect((await (kind === "input" ? world.run("engine.input", ...args) : world.run(...args))).reason).not.toBe(
        "unknown-command",
      );
    }
    await until(() => world.status === "connected");
    headless.step(0.05);
    server.tick(0.05);
  }
  await server.close();

  const persistence = fileWorldPersistence(dir);
  const saved = await createHostedWorldSessionAsync({
    definition: game,
    store: persistence.store({ gameId: game.name, serverId: game.name }),
  });
  await persistence.close();
  expect(saved.runner().context().sim.hash()).toBe(headless.ctx.sim.hash());
  expect(headless.ctx.sim.tick()).toBe(TICKS);
}, 30_000);
