import { describe, expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { connectWorld, createWorldGameHost, createWsBackend, socialOf } from "@jgengine/ws";
import { atEnd } from "./testing/atEnd.fixture.js";
import { cuttable, PIPES } from "./testing/pipes.fixture.js";
import { until } from "./testing/until.fixture.js";

const QUICK = { reconnectDelayMs: 1, maxReconnectDelayMs: 20 };

// The same game as both kinds of world: `note` adds its input to a list that everyone sees.
const game = defineGame({
  name: "live",
  commands: {
    note: { apply: (ctx, text) => ctx.game.store.set("notes", [...(ctx.game.store.get("notes") ?? []), text]) },
  },
});
const runtime = createGameRuntime({
  gameId: "command",
  topology: "shared",
  save: "none",
  commands: {
    note: {
      apply(snapshot, text) {
        const { server } = snapshot;
        return { ...snapshot, server: { ...server, session: { notes: [...(server.session.notes ?? []), text] } } };
      },
    },
  },
});

const WORLDS = {
  async "a live world"(pipe) {
    const { world } = await connectWorld({ game, pipe, ...QUICK });
    atEnd(world.close);
    return {
      userId: () => world.userId,
      note: (text) => world.run("note", text),
      notes: () => world.ctx.game.store.get("notes"),
      chat: socialOf(world).chatSyncFor(world.serverId),
      leave: world.close,
    };
  },
  async "a command world"(pipe) {
    const backend = createWsBackend({ pipe, ...QUICK });
    atEnd(backend.close);
    const { serverId } = await backend.transport.joinServer({ gameId: "command" });
    let notes: unknown[] | undefined;
    backend.feeds.subscribeServer(serverId, (view) => {
      notes = view?.serverState.session.notes;
    });
    return {
      userId: () => backend.userId,
      note: (input) => backend.transport.runCommand({ serverId, command: "note", input }),
      notes: () => notes,
      chat: backend.chatSyncFor(serverId),
      leave: () => backend.transport.leaveServer({ serverId }),
    };
  },
};

/** Opens a pipe with no client behind it. */
async function openBare(pipe) {
  const bare = { isOpen: false, isClosed: false, heard: [] };
  const { send } = pipe({
    onOpen: () => Object.assign(bare, { isOpen: true }),
    onMessage: (data) => bare.heard.push(JSON.parse(data)),
    onClose: () => Object.assign(bare, { isClosed: true }),
  });
  await until(() => bare.isOpen);
  return Object.assign(bare, { send });
}

describe.each(Object.keys(PIPES))("over %s", (pipeName) => {
  async function serve() {
    const host = createWorldGameHost({
      session: ({ gameId }) => (gameId === "live" ? createHostedWorldSession({ definition: game }) : runtime),
    });
    atEnd(host.close);
    const served = await PIPES[pipeName](host);
    atEnd(served.close);
    return { host, ...served };
  }

  describe.each(Object.keys(WORLDS))("in %s", (worldName) => {
    const join = WORLDS[worldName];

    test("players join, follow each other's commands, get a large state whole, and leave", async () => {
      const { host, pipe } = await serve();
      const ann = await join(pipe);
      const notes = ['\ufeff"\\ <b>é🙂\u0000\ud800', ...["a", "b", "c"].map((letter) => letter.repeat(400_000))];
      for (const text of notes) expect(await ann.note(text)).toEqual({ ok: true });
      expect(ann.notes()).toEqual(notes);
      const bob = await join(pipe);
      await until(() => bob.notes());
      expect(bob.notes()).toEqual(notes);
      await bob.note("from bob");
      await until(() => ann.notes().at(-1) === "from bob");

      const member = { serverId: host.worlds()[0].serverId, userId: bob.userId() };
      expect(await host.getServerView(member)).not.toBeNull();
      await bob.leave();
      expect(await host.getServerView(member)).toBeNull();
    });

    test("commands whose answers are cut off apply once and in order, as the same user, who is still subscribed", async () => {
      const pipe = cuttable((await serve()).pipe);
      const ann = await join(pipe);
      const userId = ann.userId();
      for (const pair of [
        [1, 2],
        [3, 4],
      ]) {
        pipe.cutNext("runCommand");
        expect(await Promise.all(pair.map(ann.note))).toEqual([{ ok: true }, { ok: true }]);
      }
      expect([pipe.cuts, ann.userId(), ann.notes()]).toEqual([2, userId, [1, 2, 3, 4]]);
    });

    test("a chat line whose answer is cut off reaches everyone once, as text", async () => {
      const { pipe: whole } = await serve();
      const pipe = cuttable(whole);
      const players = [await join(pipe), await join(whole)];
      const heard = [[], []];
      for (const [at, { chat }] of players.entries())
        chat.subscribe("global", (lines) =>
          heard.splice(
            at,
            1,
            lines.map(({ body }) => body),
          ),
        );
      pipe.cutNext("chatSend");
      const lines = ["<img src=x> 🙂", "last"];
      for (const line of lines) expect(await players[0].chat.send("global", line)).toEqual({ ok: true });
      await until(() => heard.every((bodies) => bodies.at(-1) === "last"));
      expect([pipe.cuts, ...heard]).toEqual([1, lines, lines]);
    });

    test("a bad message closes only its own connection, with the reason", async () => {
      const { pipe } = await serve();
      const ann = await join(pipe);
      const bare = await openBare(pipe);
      bare.send("{");
      await until(() => bare.isClosed);
      expect(bare.heard).toMatchObject([{ ok: false, reason: "malformed-message" }]);
      expect(await ann.note("still here")).toEqual({ ok: true });
    });
  });

  test("a message over the limit closes its connection, and so does the server's close", async () => {
    const { pipe, close } = await serve();
    const [large, idle] = [await openBare(pipe), await openBare(pipe)];
    idle.send(JSON.stringify({ v: 1, t: "hello", id: 1 }));
    large.send(JSON.stringify({ v: 1, t: "hello", id: 1, padding: "x".repeat(1_100_000) }));
    await until(() => large.isClosed && idle.heard.length > 0);
    expect([large.heard.some(({ ok }) => ok), idle.heard[0].ok, idle.isClosed]).toEqual([false, true, false]);
    await close();
    await until(() => idle.isClosed);
  });
});
