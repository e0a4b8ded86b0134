import { describe, expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { ws } from "@jgengine/core/runtime/adapter";
import { createTestWorld } from "@jgengine/core/testing";
import { memoryPersistence } from "../entries/host.js";
import { createLobby, pool } from "../testing/createLobby.fixture.js";
import { shop } from "../testing/shop.fixture.js";

const attributes = { visibility: "private" };
const byCode = (lobby, userId, code) => lobby.clock.wait(lobby.backend(userId).joinByCode({ gameId: "shop", code }));

describe.each(["live", "command"])("%s worlds", (kind) => {
  test("only its code opens a private room, to players and spectators, before and after a restart", async () => {
    const lobby = createLobby(kind, { multiplayer: pool(), policy: { spectators: true } });
    const { serverId, room } = await lobby.join("ann", { attributes });
    expect(room.joinCode).toMatch(/^[2-9A-HJ-NP-Z]{5}-[2-9A-HJ-NP-Z]{5}$/);
    await lobby.restart();
    for (const request of [
      {},
      { code: "WRONG-CODE" },
      { role: "spectator" },
      { attributes: { visibility: "public" } },
    ]) {
      expect(await lobby.join("eve", { serverId, ...request })).toMatchObject({ reason: "unauthorized" });
    }
    expect(await lobby.join("eve", { role: "spectator" })).toMatchObject({ reason: "no-such-room" });
    expect((await lobby.join("eve")).serverId).not.toBe(serverId);
    expect(await byCode(lobby, "eve", "WRONG-CODE")).toBeNull();
    expect(await lobby.join("eve", { code: "WRONG-CODE" })).toMatchObject({ reason: "unauthorized" });
    expect(await byCode(lobby, "bob", ` ${room.joinCode.toLowerCase().replace("-", " ")}`)).toMatchObject({
      ok: true,
      serverId,
    });
    expect(await byCode(lobby, "cat", room.joinCode)).toMatchObject({ ok: false, reason: "full" });
    expect(await lobby.join("cat", { code: room.joinCode, role: "spectator" })).toMatchObject({ serverId });
  });

  test("a chosen code must be strong and free, and a refused room is not made", async () => {
    const lobby = createLobby(kind);
    const make = async (userId, joinCode) =>
      (await lobby.join(userId, { attributes: { ...attributes, joinCode } })).reason;
    for (const code of ["", "AB12C", "a-b-1-2", "482913", "AAABBB", "qwerty", "87654321"])
      expect(await make("ann", code)).toBe("weak-code");
    expect(await make("ann", "tiger-42")).toBeUndefined();
    expect(await make("bob", "TIGER 42")).toBe("code-taken");
    expect(await make("ann", "tiger-42")).toBeUndefined();
    expect(await lobby.join("bob", { attributes: { label: "x".repeat(101) } })).toMatchObject({
      reason: "invalid-attributes",
    });
    expect((await lobby.records.listServers("shop")).length).toBe(1);
  });

  test("whoever asks for privacy never lands in a public room", async () => {
    const lobby = createLobby(kind, { multiplayer: ws({ topology: "shared" }) });
    expect(await lobby.join("ann", { serverId: "shop", attributes })).toMatchObject({ reason: "invalid-attributes" });
    expect(await lobby.join("ann", { serverId: "typo", code: "tiger-42" })).toMatchObject({ reason: "unauthorized" });
    await lobby.join("bob", { serverId: "den" });
    expect(await lobby.join("ann", { serverId: "den", attributes })).toMatchObject({ reason: "invalid-attributes" });
  });

  test("guesses are limited for each user across connections, and for the host across users", async () => {
    const joinCodeLimits = { user: { count: 3, perMs: 60_000 }, host: { count: 5, perMs: 60_000 } };
    const lobby = createLobby(kind, { multiplayer: pool(), policy: { joinCodeLimits } });
    const { serverId, room, backend } = await lobby.join("ann", { attributes });
    const guess = async (userIds, request) => {
      const joins = await lobby.clock.wait(
        Promise.all(userIds.map((userId) => lobby.begin(userId, { code: "GUESS-1", ...request }))),
      );
      return joins.filter((join) => join.reason === "unauthorized").length;
    };
    expect(await guess(Array(6).fill("eve"))).toBe(3);
    expect(await lobby.join("eve", { code: room.joinCode })).toMatchObject({ reason: "rate-limited" });
    expect(await guess(["e1", "e2", "e3", "e4"], { serverId })).toBe(2);
    expect(await lobby.join("bob", { serverId, code: room.joinCode })).toMatchObject({ reason: "rate-limited" });
    backend.wire.cut();
    expect(await lobby.clock.wait(backend.transport.runCommand({ serverId, command: "buy" }))).toEqual({ ok: true });
    await lobby.clock.advance(60_000);
    expect((await lobby.join("bob", { code: room.joinCode })).ok).toBe(true);
  });

  test("a client that asks again for the room that it made gets the same one", async () => {
    const { host, clock } = createLobby(kind);
    const make = async (client) =>
      (await clock.wait(host.join({ gameId: "shop", userId: "ann", attributes, operations: { client, sent: 0 } }))).seat
        .serverId;
    const first = await make("a");
    expect(await make("a")).toBe(first);
    expect(await make("b")).not.toBe(first);
  });

  test("a client that was away for longer than the grace period gets back into its private room", async () => {
    const lobby = createLobby(kind);
    const { serverId, backend } = await lobby.join("ann", { attributes });
    backend.wire.offline = true;
    backend.wire.cut();
    await lobby.clock.advance(20_000);
    backend.wire.offline = false;
    expect(await lobby.clock.wait(backend.transport.runCommand({ serverId, command: "buy" }))).toEqual({ ok: true });
  });

  test("a game whose topology is private gives each newcomer a room of their own", async () => {
    const lobby = createLobby(kind, { multiplayer: ws({ topology: "private" }) });
    const [ann, bob] = [await lobby.join("ann"), await lobby.join("bob")];
    expect([ann.room.visibility, ann.serverId === bob.serverId]).toEqual(["private", false]);
    expect((await lobby.join("ann")).serverId).toBe(ann.serverId);
  });

  test("a room of a game that is not saved is still private once it has unloaded", async () => {
    const lobby = createLobby(kind, { multiplayer: pool(), save: "none" });
    const { serverId, room, leave } = await lobby.join("ann", { attributes });
    await leave();
    await lobby.clock.until(() => lobby.host.worlds().length === 0);
    expect(await lobby.join("eve", { serverId })).toMatchObject({ reason: "unauthorized" });
    expect(await byCode(lobby, "bob", room.joinCode)).toMatchObject({ serverId });
  });
});

test("a live room stays private when the directory is lost", async () => {
  const lobby = createLobby("live");
  const { world } = await lobby.connect("ann", { attributes });
  const { serverId, room } = world;
  await lobby.clock.wait(world.close());
  await lobby.restart(() => {
    lobby.records = memoryPersistence();
  });
  expect(await lobby.connect("eve", { serverId })).toMatchObject({ reason: "unauthorized" });
  expect((await lobby.connect("bob", { serverId, code: room.joinCode })).ok).toBe(true);
  expect((await lobby.connect("cat", { code: room.joinCode })).world.serverId).toBe(serverId);
  expect(await lobby.browse()).toEqual([]);
});

test("nobody can make private a world that was saved before its game had rooms", async () => {
  const world = createTestWorld({ game: shop, resolveGame: () => ({ game }) });
  let game = shop;
  await world.wait((await world.join("ann", { serverId: "old" })).close());
  game = defineGame({ ...shop, multiplayer: pool() });
  await world.restart();
  expect(await world.wait(world.connect("eve", { game, serverId: "old", attributes }))).toMatchObject({
    reason: "invalid-attributes",
  });
  expect((await world.join("ann", { game, serverId: "old" })).room.visibility).toBe("public");
  await world.restart();
  expect(await world.wait(world.host.browseServers({ gameId: "shop" }))).toMatchObject([{ serverId: "old" }]);
  await world.close();
});
