import { describe, expect, test } from "bun:test";
import { ws } from "@jgengine/core/runtime/adapter";
import { createLobby, pool } from "../testing/createLobby.fixture.js";

const users = (count) => Array.from({ length: count }, (_, index) => `user${index}`);
const sizes = (joins) =>
  Object.values(Object.groupBy(joins, (join) => join.serverId ?? join.reason)).map((group) => group.length);

describe.each(["live", "command"])("%s worlds", (kind) => {
  test("a crowd that arrives at once fills rooms to the brim, and the rest are told that all is full", async () => {
    const lobby = createLobby(kind, { multiplayer: pool({ maxServers: 3, slotsPerServer: 4 }) });
    const joins = await lobby.clock.wait(Promise.all(users(15).map((userId) => lobby.begin(userId))));
    expect(sizes(joins.filter((join) => join.ok))).toEqual([4, 4, 4]);
    expect(joins.flatMap((join) => join.reason ?? [])).toEqual(["full", "full", "full"]);
    expect(await lobby.join("late", { serverId: "mine" })).toMatchObject({ reason: "full" });
    expect(await lobby.join("late", { attributes: {} })).toMatchObject({ reason: "full" });
    expect((await lobby.browse()).length).toBe(3);
  });

  test("joins by name that arrive at once overfill neither a room nor the pool", async () => {
    const lobby = createLobby(kind, { multiplayer: pool({ maxServers: 2 }) });
    const all = (request) =>
      lobby.clock.wait(Promise.all(users(6).map((id) => lobby.begin(id + request(id).serverId, request(id)))));
    expect((await all(() => ({ serverId: "den" }))).filter((join) => join.ok).length).toBe(2);
    expect((await all((id) => ({ serverId: id }))).filter((join) => join.ok).length).toBe(1);
  });

  test("a member who drops keeps the slot for the grace period, and is matched back into it", async () => {
    const lobby = createLobby(kind, { multiplayer: pool({ maxServers: 1, slotsPerServer: 1 }) });
    const ann = await lobby.join("ann");
    ann.backend.close();
    await lobby.clock.advance(14_000);
    expect(await lobby.join("bob")).toMatchObject({ reason: "full" });
    const again = await lobby.join("ann");
    expect(again.serverId).toBe(ann.serverId);
    again.backend.close();
    await lobby.clock.advance(16_000);
    expect(await lobby.join("bob")).toMatchObject({ ok: true, serverId: ann.serverId });
  });

  test("a client resumes in the room that it was matched into, across a restart", async () => {
    let made = 0;
    const lobby = createLobby(kind, {
      multiplayer: pool({ slotsPerServer: 1 }),
      policy: { createServerId: () => `r${++made}` },
    });
    await lobby.join("ann");
    const { backend, serverId } = await lobby.join("bob");
    await lobby.restart(() => {
      made = 0;
    });
    expect(serverId).toBe("r2");
    expect(await lobby.clock.wait(backend.transport.runCommand({ serverId, command: "buy" }))).toEqual({ ok: true });
    expect((await lobby.join("cat")).serverId).toBe("r3");
    expect((await lobby.join("bob", {}, backend)).serverId).toBe("r2");
    expect((await lobby.join("bob", { serverId }, backend)).ok).toBe(true);
  });

  test("the slots of members who never come back to a stopped host are freed", async () => {
    const lobby = createLobby(kind, { multiplayer: pool({ maxServers: 1, slotsPerServer: 1 }) });
    const ann = await lobby.join("ann");
    await lobby.restart(ann.backend.close);
    expect(await lobby.join("bob")).toMatchObject({ reason: "full" });
    await lobby.clock.advance(16_000);
    expect(await lobby.join("bob")).toMatchObject({ ok: true, serverId: ann.serverId });
  });

  test("freeing them is no making of a world, even in a game that saves nothing", async () => {
    const policy = { worldCreationLimit: { count: 1, perMs: 60_000 } };
    const lobby = createLobby(kind, { multiplayer: pool({ maxServers: 1, slotsPerServer: 1 }), save: "none", policy });
    await lobby.restart((await lobby.join("ann")).backend.close);
    await lobby.join("bob");
    await lobby.clock.advance(16_000);
    expect(await lobby.join("bob")).toMatchObject({ ok: true });
  });

  test("a room that is left on the news of another's lost seat is not then said to be reconnecting", async () => {
    const lobby = createLobby(kind);
    const { backend } = await lobby.join("ann", { serverId: "a" });
    await lobby.join("ann", { serverId: "b" }, backend);
    const { transport } = backend;
    const states = [];
    transport.watchMembership("a", () => void transport.leaveServer({ serverId: "b" }));
    transport.watchMembership("b", ({ status }) => states.push(status));
    backend.wire.cut();
    await lobby.clock.advance(1000);
    expect(states).toEqual(["ended"]);
  });

  test("worlds that clients name in a shared game count against the creation limit and maxWorlds", async () => {
    const policy = { maxWorlds: 3, worldCreationLimit: { count: 1, perMs: 1000 } };
    const lobby = createLobby(kind, { multiplayer: ws({ topology: "shared" }), policy });
    const join = async (serverId) => (await lobby.join(`maker of ${serverId}`, { serverId })).reason ?? "ok";
    expect([await join("a"), await join("b"), await join(undefined)]).toEqual(["ok", "rate-limited", "ok"]);
    await lobby.clock.advance(1000);
    expect([await join("b"), await join("c")]).toEqual(["ok", "too-many-worlds"]);
  });

  test("a singleton refuses when it is full, and a shared world holds more than a room can", async () => {
    const single = createLobby(kind, { multiplayer: pool(), policy: { matchmaking: "singleton" } });
    const joins = await single.clock.wait(Promise.all(users(3).map((userId) => single.begin(userId))));
    expect(joins.map((join) => join.serverId ?? join.reason).sort()).toEqual(["full", "shop", "shop"]);

    const { host, clock, ...shared } = createLobby(kind, { multiplayer: ws({ topology: "shared" }) });
    const crowd = await clock.wait(
      Promise.all(users(260).map((userId) => host.joinServer({ gameId: "shop", userId }))),
    );
    expect(sizes(crowd)).toEqual([260]);
    await shared.restart();
    expect(await shared.browse()).toMatchObject([{ serverId: "shop", memberCount: 260 }]);
  });

  test("a room takes no steps until it has enough players, and its clients can tell", async () => {
    const lobby = createLobby(kind, { multiplayer: pool({ slotsPerServer: 3, minPlayersToStart: 2 }) });
    const { backend, serverId, ...ann } = await lobby.join("ann");
    const seen = [];
    backend.feeds.subscribeRoom(serverId, (room) => seen.push(room && `${room.status} ${room.memberCount}`));
    await lobby.clock.advance(3000);
    lobby.host.tick(1);
    expect([ann.room.status, lobby.ticksOf(serverId)]).toEqual(["open", 0]);
    const bob = await lobby.join("bob");
    await lobby.clock.advance(200);
    await bob.leave();
    await lobby.clock.advance(3000);
    expect(lobby.ticksOf(serverId)).toBeGreaterThan(0);
    await ann.leave();
    expect(seen).toEqual(["open 1", "running 2", "running 1", null]);
    expect(await lobby.browse()).toMatchObject([{ status: "open", memberCount: 0 }]);
  });

  test("browsing filters the public rooms, loaded or not, and gives away no code", async () => {
    const lobby = createLobby(kind);
    const attributes = { label: "<b>Den</b>", mode: "duel", tags: ["eu"] };
    const ann = await lobby.join("ann", { attributes: { ...attributes, joinCode: "open-sesame" } });
    await lobby.join("bob", { attributes: { label: "Hall" } });
    await lobby.join("cat", { attributes: { label: "Den too", visibility: "private" } });
    await ann.leave();
    await lobby.restart();
    expect((await lobby.browse()).map((room) => room.label)).toEqual(["Hall", "<b>Den</b>"]);
    expect((await lobby.browse({ limit: 1 })).length).toBe(1);
    const shown = {
      gameId: "shop",
      serverId: ann.serverId,
      status: "open",
      visibility: "public",
      memberCount: 0,
      slotsPerServer: 2,
    };
    expect(await lobby.browse({ filter: { query: "den" } })).toEqual([
      { ...shown, ...attributes, updatedAt: expect.any(Number) },
    ]);
    expect((await lobby.clock.wait(lobby.host.listOpenServers({ gameId: "shop" }))).length).toBe(2);
    await expect(lobby.host.browseServers({ gameId: "shop", filter: { includePrivate: true } })).rejects.toThrow(
      "expected only",
    );
  });

  test("a closed room keeps its members, and admits and lists for nobody else, for good", async () => {
    const lobby = createLobby(kind);
    const { serverId, backend, leave } = await lobby.join("ann");
    await lobby.clock.wait(lobby.host.closeServer({ gameId: "shop", serverId }));
    await lobby.restart();
    expect(await lobby.clock.wait(backend.transport.runCommand({ serverId, command: "buy" }))).toEqual({ ok: true });
    await leave();
    expect(await lobby.join("bob", { serverId })).toMatchObject({ reason: "closed" });
    expect(await lobby.browse()).toEqual([]);
    expect((await lobby.join("bob")).serverId).not.toBe(serverId);
  });

  test("a spectator takes no slot and makes no room", async () => {
    const lobby = createLobby(kind, { multiplayer: pool({ slotsPerServer: 1 }), policy: { spectators: true } });
    const role = "spectator";
    expect(await lobby.join("eye", { role })).toMatchObject({ reason: "no-such-room" });
    expect(await lobby.join("eye", { role, serverId: "nowhere" })).toMatchObject({ reason: "no-such-room" });
    const { serverId } = await lobby.join("ann");
    expect(await lobby.join("eye", { role })).toMatchObject({ serverId, room: { memberCount: 1 } });
    expect((await lobby.records.listServers("shop")).length).toBe(1);
  });

  test("a directory that fails is reported, and no room is made in the dark", async () => {
    const lobby = createLobby(kind);
    lobby.records.listServers = () => Promise.reject(new Error("down"));
    expect(await lobby.join("ann")).toMatchObject({ reason: "store-unavailable" });
    await expect(lobby.browse()).rejects.toThrow("store-unavailable");
    expect(lobby.takeErrors()).toEqual(Array(2).fill('listing the rooms of game "shop": down'));
  });
});

test("a command runtime that names no topology has rooms, of the host's size", async () => {
  const lobby = createLobby("command", { policy: { slotsPerServer: 2 } });
  expect(sizes([await lobby.join("ann"), await lobby.join("bob"), await lobby.join("cat")])).toEqual([2, 1]);
  expect(() => createLobby("command", { policy: { slotsPerServer: 257 } })).toThrow("at most 256");
});

test("a live game without `multiplayer` is one world, which never touches the records", async () => {
  const lobby = createLobby("live", {});
  for (const name of Object.keys(lobby.records)) lobby.records[name] = () => Promise.reject(new Error(name));
  const ann = await lobby.join("ann");
  expect([ann.serverId, ann.room]).toEqual(["shop", undefined]);
  expect(await lobby.browse()).toEqual([]);
  expect(await lobby.join("bob", { serverId: "den", attributes: { visibility: "private" } })).toMatchObject({
    reason: "invalid-attributes",
  });
});

test("connectWorld adopts its room, and holds its body still until the room starts", async () => {
  const lobby = createLobby("live", { multiplayer: pool({ minPlayersToStart: 2 }) });
  const { world } = await lobby.connect("ann");
  const statuses = [];
  world.onRoom((room) => statuses.push(room.status));
  world.setInput({ held: ["moveForward"] });
  await lobby.clock.advance(2000);
  expect([world.room.status, world.ctx.sim.renderPose("ann")[2]]).toEqual(["open", 0]);
  expect((await lobby.connect("bob")).world.serverId).toBe(world.serverId);
  await lobby.clock.advance(2000);
  expect(statuses).toEqual(["running"]);
  expect(world.ctx.scene.entity.get("ann").position[2]).toBeGreaterThan(3);
  expect(await lobby.connect("cat", { serverId: world.serverId })).toMatchObject({ ok: false, reason: "full" });
});
