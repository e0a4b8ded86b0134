import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

// It runs on Node, since under Bun every message takes the library's own path.
const script = `
import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { sendBinary } from "./dist/sendBinary.js";
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
await once(server, "listening");
server.on("connection", (socket, request) => {
  for (const length of JSON.parse(process.argv[1])) {
    sendBinary(socket, request.socket, new Uint8Array(length).fill(length % 251));
    socket.send("text");
  }
  socket.close();
  sendBinary(socket, request.socket, new Uint8Array(1));
});
const client = new WebSocket("ws://127.0.0.1:" + server.address().port);
const got = [];
client.on("message", (data, isBinary) => got.push(isBinary ? [data.length, ...new Set(data)] : String(data)));
await once(client, "close");
server.close();
console.log(JSON.stringify(got));`;

test("frames of each header form arrive whole and in order with text, and none follows a close", () => {
  const lengths = [1, 125, 126, 127, 4000, 4001, 8_000_000, 3];
  const args = ["--input-type=module", "--eval", script, JSON.stringify(lengths)];
  const got = JSON.parse(execFileSync("node", args, { cwd: join(import.meta.dir, ".."), encoding: "utf8" }));
  expect(got).toEqual(lengths.flatMap((length) => [[length, length % 251], "text"]));
});
