import { expect, test } from "bun:test";
import { convex, fly, lan, offline, p2p, servers, socketIo, ws } from "@jgengine/core/runtime/adapter";
import { resolveHostUrl } from "./resolveHostUrl.js";

const PLAIN = "http://192.168.1.20:3000/play/?x=1#top";
const SECURE = "https://game.example/play";

test.each([
  ["ws://a.example:81/ws?k=1", ws({ url: "ws://a.example:81/ws?k=1" }), undefined],
  ["wss://a.example/", ws({ url: " HTTPS://a.example#x " }), PLAIN],
  ["ws://192.168.1.20:3000/ws", ws({ url: "/ws" }), PLAIN],
  ["wss://game.example/ws", ws({ url: "/ws" }), SECURE],
  ["https://a.example/play", socketIo({ url: "wss://a.example/play" }), PLAIN],
  ["http://192.168.1.20:3000/", socketIo({ url: "/" }), PLAIN],
  ["ws://192.168.1.20:3000/ws", lan(), PLAIN],
  ["ws://192.168.1.20:8080/game", lan({ port: 8080, path: "/game" }), PLAIN],
  ["wss://game.example/ws", lan(), SECURE],
  ["wss://game.example:80/ws", lan({ port: 80 }), SECURE],
  ["ws://[fd00::2]:9/ws", lan({ port: 9 }), "http://[fd00::2]:3000/"],
  ["wss://game.example//other.example", lan({ path: "//other.example" }), SECURE],
  ["wss://my-game.fly.dev/ws", fly({ app: "my-game" }), undefined],
  ["wss://my-game.fly.dev/v2", servers({ topology: "shared", adapter: fly({ app: "my-game", path: "/v2" }) }), PLAIN],
  ["wss://game.example/signal", p2p(), SECURE],
])("%s is resolved", (url, multiplayer, page) => {
  expect(resolveHostUrl(multiplayer, page)).toEqual({ ok: true, url });
});

test.each([
  ["no-url", ws(), SECURE],
  ["no-url", socketIo(), SECURE],
  ["no-url", ws({ url: "/ws" }), undefined],
  ["no-url", lan(), "file:///game/index.html"],
  ["no-url", p2p(), undefined],
  ["no-url", convex(), SECURE],
  ["no-url", offline(), SECURE],
  ["bad-url", ws({ url: "a.example/ws" }), SECURE],
  ["bad-url", ws({ url: "localhost:3000" }), SECURE],
  ["bad-url", ws({ url: "ws://" }), SECURE],
])("%s is the reason for %j", (reason, multiplayer, page) => {
  expect(resolveHostUrl(multiplayer, page)).toMatchObject({ ok: false, reason });
});
