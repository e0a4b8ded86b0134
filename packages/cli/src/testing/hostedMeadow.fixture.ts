import { expect, onTestFinished } from "bun:test";
import { join } from "node:path";
import { createWorldGameServer, guestAuth, memoryWorldPersistence } from "@jgengine/node";
import { gameProject } from "./gameProject.fixture.js";
import { runCli } from "./runCli.fixture.js";

/** The source of a small game. `fields` take the place of its own. */
export const meadowRules = (fields = "") => `
import { DEFAULT_WALK_CODES, defineCommand, defineGame, defineKeyedStore } from "@jgengine/core";
export const notes = defineKeyedStore("notes", "", { private: true });
export const game = defineGame({
  name: "meadow",
  simulation: { hz: 30 },
  input: DEFAULT_WALK_CODES,
  commands: { note: defineCommand({ apply: (ctx, text) => notes.write(ctx, ctx.player.userId, text.trim()) }) },
  loop: {
    onInit(ctx) {
      for (const x of [10, 20, 30]) ctx.scene.entity.spawn("sheep", { position: [x, 0, 0] });
    },
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
  },
  ...{ ${fields} },
});`;

/** A project with that game, the command as run there, and servers of the game that close when the test ends. */
export async function meadowProject(files = {}) {
  const servers = [];
  onTestFinished(() => Promise.all(servers.map((server) => server.close())));
  const cwd = gameProject({ "game.ts": meadowRules(), ...files });
  const { game } = await import(join(cwd, "game.ts"));
  const cli = (...args) => runCli(args, { cwd });
  return {
    cwd,
    cli,
    json: async (...args) => JSON.parse((await cli(...args, "--json")).stdout),
    async serve(options) {
      const server = createWorldGameServer({
        resolveGame: (gameId) => (gameId === "meadow" ? { game } : null),
        persistence: memoryWorldPersistence(),
        authenticate: options?.allowAnonymous ? undefined : guestAuth({ secret: "the-secret-of-the-tests" }),
        port: 0,
        ...options,
      });
      servers.push(server);
      await server.start();
      return server;
    },
  };
}

/** Has ann join a world that stands still, write a note, and stay for some steps. */
export async function play(server, { serverId = "meadow", note = "a secret", steps = 3 } = {}) {
  const ann = { userId: "ann", gameId: "meadow", serverId };
  server.stop();
  await server.host.joinServer(ann);
  await server.host.runCommand({ ...ann, command: "note", input: note });
  for (let step = 0; step < steps; step++) server.tick(1 / 30);
  await server.flush();
}

/** What a command that fails for a cause gives. */
export const failure = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
