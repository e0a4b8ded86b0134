import { expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { convex, fly, lan, offline, p2p, socketIo, ws, wsPresence } from "@jgengine/core/runtime/adapter";
import { resolveRoute } from "./resolveRoute.js";

const resolve = (multiplayer, props) =>
  resolveRoute({ game: defineGame({ name: "g", multiplayer }), ...props }, "https://game.example/play");
const pipe = () => {};

test.each([
  [undefined, {}, { to: "nobody" }],
  [offline(), {}, { to: "nobody" }],
  [undefined, { wsUrl: "ws://a" }, { to: "server", url: "ws://a" }],
  [lan(), {}, { to: "server", url: "wss://game.example/ws" }],
  [fly({ app: "g" }), {}, { to: "server", url: "wss://g.fly.dev/ws" }],
  [fly({ app: "g" }), { wsUrl: ["ws://a", "ws://b"] }, { to: "server", url: ["ws://a", "ws://b"] }],
  [convex(), { pipe }, { to: "server", pipe }],
  [p2p({ room: "den" }), {}, { to: "peers", signalUrl: "wss://game.example/signal", room: "den" }],
  [p2p(), { signalUrl: "/meet" }, { to: "peers", signalUrl: "wss://game.example/meet" }],
  [p2p(), { wsUrl: "ws://a" }, { to: "server", url: "ws://a" }],
])("%j with %j has its route", (multiplayer, props, route) => {
  expect(resolve(multiplayer, props)).toEqual({ ok: true, route });
});

test("a session takes the place of any other way, and of the props that say who the player is", () => {
  const multiplayer = { connect: () => "joined" };
  for (const adapter of [convex(), p2p(), undefined])
    expect(resolve(adapter, { multiplayer }).route.connect()).toBe("joined");
  expect(resolve(convex(), { multiplayer: {} }).reason).toBe("no-backend");
  expect(() => resolve(convex(), { multiplayer, userId: "ann" })).toThrow("userId means nothing");
});

test("a socket.io game is dialled with the page's io, at the game's url or the page's", () => {
  const dialled = [];
  const io = (url) => dialled.push(url) && { on() {} };
  for (const wsUrl of [undefined, "ws://a:1"]) resolve(socketIo({ url: "/" }), { io, wsUrl }).route.pipe({});
  expect(dialled).toEqual(["https://game.example/", "http://a:1/"]);
});

test.each([
  [ws(), {}, "no-url"],
  [wsPresence(), {}, "no-url"],
  [socketIo(), { io() {} }, "no-url"],
  [socketIo({ url: "/" }), {}, "no-backend"],
  [convex(), {}, "no-backend"],
  [p2p(), { signalUrl: "nowhere" }, "bad-url"],
])("%j is refused rather than played solo", (multiplayer, props, reason) => {
  expect(resolve(multiplayer, props)).toMatchObject({ ok: false, reason });
});

test.each([
  [undefined, { code: "A" }, "code"],
  [lan(), { iceServers: [] }, "iceServers"],
  [lan(), { io() {} }, "io"],
  [lan(), { predict: false }, "authority"],
  [p2p(), { token: "t" }, "token"],
  [p2p(), { hosts: true, code: "A" }, "hosts or code"],
])("%j throws for %j, which would have no effect", (multiplayer, props, name) => {
  expect(() => resolve(multiplayer, props)).toThrow(name);
});
