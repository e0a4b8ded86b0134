import { expect, test } from "bun:test";
import {
  adapterOf,
  convex,
  convexPresence,
  fly,
  isOffline,
  isPresenceOnly,
  isServerAuthoritative,
  lan,
  multiplayerAdapterKind,
  offline,
  p2p,
  resolveAuthority,
  servers,
  socketIo,
  ws,
  wsPresence,
} from "./adapter.js";
import { defineGame } from "./defineGame.js";

test("each adapter is plain data with its kind", () => {
  const adapters = [ws(), socketIo(), convex(), p2p({ room: "den" }), lan({ port: 81 }), offline()];
  expect(adapters.map(multiplayerAdapterKind)).toEqual(["ws", "socketio", "convex", "p2p", "lan", "offline"]);
  expect(fly({ app: "my-game" })).toEqual({ kind: "ws", url: "wss://my-game.fly.dev/ws" });
  expect(fly({ app: "g", path: "/play", authority: "server" })).toEqual({
    kind: "ws",
    url: "wss://g.fly.dev/play",
    authority: "server",
  });
});

test("authority is the client's unless an adapter says otherwise, in a pool too", () => {
  const pool = servers({ maxServers: 2, slotsPerServer: 4, adapter: ws({ authority: "server" }) });
  const all = [undefined, offline(), { kind: "toString" }, ws(), wsPresence(), convexPresence(), pool];
  expect(all.map(resolveAuthority)).toEqual([null, null, null, "client", "client", "client", "server"]);
  expect(all.filter(isOffline)).toEqual(all.slice(0, 3));
  expect(all.filter(isPresenceOnly)).toEqual(all.slice(3, 6));
  expect(all.filter(isServerAuthoritative)).toEqual([pool]);
  expect(adapterOf(pool)).toBe(pool.adapter);
});

test("a shared pool is one world without a limit, and rooms keep their sizes", () => {
  expect(servers({ topology: "shared", adapter: ws() })).toMatchObject({
    maxServers: 1,
    slotsPerServer: Number.MAX_SAFE_INTEGER,
  });
  expect(servers({ maxServers: 3, slotsPerServer: 256, adapter: ws() })).toMatchObject({
    topology: "rooms",
    maxServers: 3,
    slotsPerServer: 256,
  });
});

test("a wrong configuration throws with its name", () => {
  const rooms = { maxServers: 2, slotsPerServer: 4, adapter: ws() };
  expect(() => ws({ uri: "ws://x" })).toThrow('The nearest is "url"');
  expect(() => ws({ authority: "host" })).toThrow("ws's authority");
  expect(() => wsPresence({ authority: "server" })).toThrow('no option "authority"');
  expect(() => lan({ port: 0.5 })).toThrow("lan's port");
  expect(() => lan({ path: "ws" })).toThrow('start with "/"');
  expect(() => fly({ app: "evil.example/" })).toThrow("bare name");
  expect(() => servers({ ...rooms, slotsPerServer: 257 })).toThrow("at most 256");
  expect(() => servers({ ...rooms, maxServers: undefined })).toThrow("maxServers");
  expect(() => servers({ ...rooms, minPlayersToStart: 5 })).toThrow("from 1 to 4");
  expect(() => servers({ ...rooms, adapter: offline() })).toThrow("networked");
  expect(() => servers({ ...rooms, adapter: ws({ topology: "shared" }) })).toThrow("Drop one");
});

test("defineGame keeps a sound `multiplayer` and refuses any other", () => {
  const multiplayer = servers({ topology: "shared", adapter: ws() });
  expect(defineGame({ name: "g", multiplayer }).multiplayer).toBe(multiplayer);
  expect(() => defineGame({ name: "g", multiplayer: ws })).toThrow("call it");
  expect(() => defineGame({ name: "g", multiplayer: true })).toThrow("runtime/adapter");
  expect(() => defineGame({ name: "g", multiplayer: { kind: "ws", port: 1 } })).toThrow('no option "port"');
});
