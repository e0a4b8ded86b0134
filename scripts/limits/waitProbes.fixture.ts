// Real sockets, on a clock that is moved by hand.
import { jest } from "bun:test";
import { once } from "node:events";
import { connect } from "node:net";
import { createSignalServer } from "@jgengine/node";
import { text } from "./probing.fixture.js";

const HOST = { t: "host", gameId: "g", key: text(32), room: "den" };
const UPGRADE = [
  "GET / HTTP/1.1",
  "Host: 127.0.0.1",
  "Connection: Upgrade",
  "Upgrade: websocket",
  "Sec-WebSocket-Version: 13",
  `Sec-WebSocket-Key: ${"A".repeat(22)}==`,
  "\r\n",
].join("\r\n");

/** `visit` opens a socket that answers no ping, and has its request answered. */
const waiting = (probe) => async (ms) => {
  jest.useFakeTimers();
  const server = createSignalServer({ port: 0 });
  const sockets = [];
  async function visit(request) {
    const tcp = connect(server.port(), "127.0.0.1").on("error", () => {});
    sockets.push(tcp);
    let heard = "";
    tcp.on("data", (data) => {
      heard += data;
    });
    const closed = new Promise((resolve) => tcp.on("close", resolve));
    const hear = async (pattern) => {
      while (!pattern.test(heard) && !tcp.destroyed) await Promise.race([once(tcp, "data").catch(() => {}), closed]);
      return pattern.exec(heard)?.[0];
    };
    const say = (message) => {
      const json = Buffer.from(JSON.stringify({ v: 1, ...message }));
      tcp.write(Buffer.concat([Buffer.of(0x81, 0x80 | json.length, 0, 0, 0, 0), json]));
    };
    tcp.write(UPGRADE);
    await hear(/\r\n\r\n/);
    say(request);
    await hear(/hosting|found/);
    // A second request ends a socket as malformed, unless a limit has ended it first.
    return async () => {
      say(request);
      const reason = await hear(/malformed-message|timed-out/);
      return reason === "malformed-message" || (reason ?? "Cut");
    };
  }
  try {
    await server.start();
    return await probe(ms, visit);
  } finally {
    jest.useRealTimers();
    for (const tcp of sockets) tcp.destroy();
    await server.close();
  }
};

export const WAIT_PROBES = {
  "A client's silence after a ping": waiting(async (ms, visit) => {
    const ending = await visit(HOST);
    jest.advanceTimersToNextTimer();
    jest.advanceTimersByTime(ms - 1);
    return ending();
  }),
  "A guest's time to connect": waiting(async (ms, visit) => {
    await visit(HOST);
    const ending = await visit({ t: "join", gameId: "g", room: "den" });
    jest.advanceTimersByTime(ms - 1);
    return ending();
  }),
};
