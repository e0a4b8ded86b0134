import { expect, test } from "bun:test";
import { DEFAULT_WALK_CODES } from "@jgengine/core";
import { createLobby, pool } from "../testing/createLobby.fixture.js";
import { gold, notes } from "../testing/shop.fixture.js";

test("authorize is asked of joins, of the room that the host picks, of browsing and of commands", async () => {
  const asked = [];
  const authorize = (request) =>
    asked.push(request) > 0 && request.userId !== "eve" && !(request.userId === "bob" && request.serverId === "den");
  const lobby = createLobby("command", { multiplayer: pool(), router: { authorize } });
  const { backend, room } = await lobby.join("ann", { serverId: "den", attributes: { joinCode: "tiger-42" } });
  await lobby.clock.wait(backend.transport.runCommand({ serverId: "den", command: "buy", input: 1 }));
  await lobby.clock.wait(backend.browse({ gameId: "shop" }));
  const who = { userId: "ann", gameId: "shop" };
  expect(asked).toEqual([
    { ...who, op: "join", serverId: "den" },
    { ...who, op: "runCommand", serverId: "den", command: "buy" },
    { ...who, op: "browse" },
  ]);
  expect(await lobby.join("eve")).toMatchObject({ reason: "unauthorized" });
  await expect(lobby.clock.wait(lobby.backend("eve").browse({ gameId: "shop" }))).rejects.toThrow("unauthorized");
  expect(await lobby.join("bob", { code: room.joinCode })).toMatchObject({ reason: "unauthorized" });
  expect(await lobby.join("bob")).toMatchObject({ ok: true, room: { memberCount: 1 } });
});

test("slow hooks keep commands in order, and what they refuse is not applied", async () => {
  const after = (ms, value) => new Promise((resolve) => lobby.clock.after(ms, () => resolve(value)));
  const validate = ({ input }) => after(100 - 20 * input.n, input.n === 2 ? { reason: "unlucky" } : null);
  const lobby = createLobby("live", { router: { authorize: async () => true, validate } });
  const { world } = await lobby.connect("ann");
  const outcomes = await lobby.clock.wait(Promise.all([1, 2, 3, 4].map((n) => world.run("note", { n }))));
  expect(outcomes.map((outcome) => outcome.reason)).toEqual([undefined, "unlucky", undefined, undefined]);
  expect(notes.read(world.ctx)).toEqual([1, 3, 4]);
});

test.each([(verdict) => verdict, async (verdict) => verdict])(
  "no key press runs a command that authorize refuses",
  async (give) => {
    const authorize = ({ userId, command }) => give(userId === "ann" || command !== "buy");
    const lobby = createLobby("live", { input: { ...DEFAULT_WALK_CODES, buy: ["KeyB"] }, router: { authorize } });
    const balances = [];
    for (const userId of ["ann", "eve"]) {
      const { world } = await lobby.connect(userId);
      world.setInput({ held: ["buy"] });
      await lobby.clock.advance(500);
      world.setInput({ held: [] });
      await lobby.clock.advance(500);
      await lobby.clock.wait(world.run("engine.input", { held: ["buy"] }));
      await lobby.clock.advance(200);
      balances.push(gold(world.ctx, userId));
    }
    expect(balances).toEqual([80, 100]);
  },
);

test("a retry of an applied command is not refused, though its sender has lost the right", async () => {
  let asked = 0;
  const lobby = createLobby("live", { router: { authorize: ({ op }) => op !== "runCommand" || ++asked === 1 } });
  const { world, wire } = await lobby.connect("ann");
  wire.cutAt((message) => message.t === "reply");
  expect(await lobby.clock.wait(world.run("buy"))).toEqual({ ok: true });
  expect(await lobby.clock.wait(world.run("buy"))).toMatchObject({ reason: "unauthorized" });
  expect(gold(world.ctx, "ann")).toBe(90);
});

test("a hook that fails or gives no verdict refuses, and is reported", async () => {
  const verdicts = [() => JSON.parse("{"), () => Promise.reject(new Error("down")), () => undefined];
  const lobby = createLobby("live", { router: { authorize: () => verdicts.shift()() } });
  for (const userId of ["ann", "bob", "cat"])
    expect(await lobby.join(userId)).toMatchObject({ reason: "unauthorized" });
  expect(lobby.takeErrors().slice(1)).toEqual([
    "authorize: down",
    "authorize: authorize must give true or false, not undefined.",
  ]);
});

test("browsing has a rate limit of its own", async () => {
  const lobby = createLobby("command", { router: { limits: { browse: { count: 1, perMs: 1000 } } } });
  const backend = lobby.backend("ann");
  const browse = () => lobby.clock.wait(backend.browse({ gameId: "shop" }));
  await browse();
  await expect(browse()).rejects.toThrow("rate-limited");
  await lobby.clock.advance(1000);
  expect(await browse()).toEqual([]);
});

test("poses and voice pass the same gate, and one who is muted can still hang up", async () => {
  const muted = new Set();
  const authorize = ({ userId, op }) => !muted.has(userId) || (op !== "pose" && op !== "voice");
  const lobby = createLobby("command", { router: { authorize, limits: { voice: { count: 2, perMs: 60_000 } } } });
  const [{ backend: ann, serverId }, { backend: eve }] = [await lobby.join("ann"), await lobby.join("eve")];
  const { wait, advance } = lobby.clock;
  await wait(eve.voiceSync.join(serverId, "all"));
  muted.add("eve");
  await expect(wait(eve.voiceSync.publish(serverId, "all", "mic"))).rejects.toThrow("unauthorized");
  await expect(wait(eve.voiceSync.publish(serverId, "all", "mic"))).rejects.toThrow("rate-limited");
  await wait(eve.voiceSync.leave(serverId, "all"));

  let seen = [];
  ann.presenceSync.subscribe(serverId, (rows) => {
    seen = rows.map((row) => row.userId);
  });
  for (const { presenceSync } of [ann, eve]) presenceSync.syncPose(serverId, { x: 0, y: 0, z: 0, rotationY: 0 });
  await advance(1000);
  expect(seen).toEqual(["ann"]);
});
