import { once } from "node:events";
import { connect } from "node:net";
import { atEnd } from "./atEnd.fixture.js";
import { until } from "./until.fixture.js";

export const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];

/** A WebSocket client by hand, on a local port. It answers no ping and no close, and can stop reading. */
export async function rawSocket(port, { path = "/", headers = {} } = {}) {
  const tcp = connect(port, "127.0.0.1").on("error", () => {});
  atEnd(() => void tcp.destroy());
  const fields = {
    host: `127.0.0.1:${port}`,
    connection: "Upgrade",
    upgrade: "websocket",
    "sec-websocket-version": 13,
    "sec-websocket-key": Buffer.alloc(16).toString("base64"),
    ...headers,
  };
  await once(tcp, "connect");
  tcp.write([`GET ${path} HTTP/1.1`, ...Object.entries(fields).map((field) => field.join(": ")), "\r\n"].join("\r\n"));

  let unread = Buffer.alloc(0);
  let lastId = 0;
  const socket = {
    tcp,
    status: undefined,
    frames: [],
    payloadsOf: (opcode) => socket.frames.filter((frame) => frame.opcode === opcode).map(({ payload }) => payload),
    send: (data, opcode = TEXT) => tcp.write(encodeFrame(opcode, Buffer.from(data))),
    async ask(message) {
      const id = ++lastId;
      socket.send(JSON.stringify({ v: 1, id, ...message }));
      const messages = () => socket.payloadsOf(TEXT).map((payload) => JSON.parse(payload));
      await until(() => messages().some((answer) => answer.id === id));
      return messages().find((answer) => answer.id === id);
    },
    /** Resolves with the code and the reason of the server's close. */
    async closed() {
      await until(() => socket.payloadsOf(CLOSE).length > 0);
      tcp.destroy();
      const [payload] = socket.payloadsOf(CLOSE);
      return [payload.readUInt16BE(), String(payload.subarray(2))];
    },
  };
  tcp.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    if (!socket.status && unread.includes("\r\n\r\n")) {
      socket.status = Number(unread.subarray(9, 12));
      unread = unread.subarray(unread.indexOf("\r\n\r\n") + 4);
    }
    for (let frame = socket.status === 101 && decodeFrame(unread); frame; frame = decodeFrame(unread)) {
      socket.frames.push(frame);
      unread = unread.subarray(frame.end);
    }
  });
  await until(() => socket.status);
  return socket;
}

/** The mask is all zeros, which leaves the payload as it is. */
function encodeFrame(opcode, payload) {
  const { length } = payload;
  const head = Buffer.alloc(length < 126 ? 6 : length < 65_536 ? 8 : 14);
  head.set([0x80 | opcode, 0x80 | (length < 126 ? length : length < 65_536 ? 126 : 127)]);
  if (length >= 65_536) head.writeUInt32BE(length, 6);
  else if (length >= 126) head.writeUInt16BE(length, 2);
  return Buffer.concat([head, payload]);
}

function decodeFrame(bytes) {
  const start = { 126: 4, 127: 10 }[bytes[1]] ?? 2;
  if (bytes.length < start) return undefined;
  const end = start + (start === 2 ? bytes[1] : start === 4 ? bytes.readUInt16BE(2) : bytes.readUInt32BE(6));
  return bytes.length < end ? undefined : { opcode: bytes[0] & 15, payload: bytes.subarray(start, end), end };
}
