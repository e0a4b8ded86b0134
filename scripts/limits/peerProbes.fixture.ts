import { once } from "node:events";
import { memoryPersistence } from "@jgengine/core/host";
import { createSignalServer } from "@jgengine/node";
import { createReadsHandler } from "@jgengine/ws";
import { nameGuests } from "../../packages/ws/dist/peer/nameGuests.js";
import { checkPeerOptions } from "../../packages/ws/dist/peer/peerOptions.js";
import { hosted, inTurn, text, throwing, times, verdict } from "./probing.fixture.js";

const HOST = { t: "host", gameId: "g", key: text(32), room: "den" };
const JOIN = { t: "join", gameId: "g", room: "den" };

/** A probe with a signalling endpoint of its own. `visit` sends messages on a new socket, and waits for an answer. */
const signalling = (probe) => async (count) => {
  const server = createSignalServer({ port: 0 });
  await server.start();
  async function visit(...messages) {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port()}`);
    const answer = new Promise((resolve) => {
      socket.onmessage = ({ data }) => resolve(JSON.parse(data));
      socket.onclose = ({ code }) => resolve({ reason: code });
    });
    const ending = new Promise((resolve) => socket.addEventListener("close", ({ reason }) => resolve({ reason })));
    await once(socket, "open");
    for (const { padTo = 0, ...message } of messages) socket.send(JSON.stringify({ v: 1, ...message }).padEnd(padTo));
    const { reason } = await answer;
    return { ok: reason === undefined, reason, socket, ending };
  }
  try {
    return await probe(count, visit);
  } finally {
    await server.close();
  }
};

const reading = (queriesOf) =>
  hosted(async (count, { world }) => {
    const handle = createReadsHandler({ host: world.host, records: memoryPersistence(), authenticate: () => "ann" });
    const requests = queriesOf(count).map((query) => new Request(`http://127.0.0.1/leaderboard?gameId=g&${query}`));
    const refused = (await Promise.all(requests.map(handle))).find(({ ok }) => !ok);
    return refused === undefined || `HTTP ${refused.status}`;
  });

export const PEER_PROBES = {
  "A signalling message": signalling(async (padTo, visit) => (await visit({ ...HOST, padTo })).ok || "Closed"),
  "An address's open signalling sockets": signalling(async (count, visit) =>
    verdict(await inTurn(count, (at) => visit({ ...HOST, key: text(32 + at), room: undefined }))),
  ),
  "An address's new signalling sockets": signalling(async (count, visit) =>
    verdict(await inTurn(count, () => visit(HOST))),
  ),
  "An address's wrong room codes": signalling(async (count, visit) =>
    verdict((await inTurn(count, () => visit(JOIN))).filter(({ reason }) => reason !== "no-such-room")),
  ),
  "Guests connecting to a room at once": signalling(async (count, visit) =>
    verdict(await visit(HOST), await inTurn(count, () => visit(JOIN))),
  ),
  // A second request ends a socket as malformed, unless a limit has ended it first.
  "A guest's signals": signalling(async (count, visit) => {
    await visit(HOST);
    const { reason } = await (await visit(JOIN, ...times(count, () => ({ t: "signal", data: "" })), JOIN)).ending;
    return reason === "malformed-message" || reason;
  }),
  "A socket's signalling messages": signalling(async (count, visit) => {
    const { reason } = await (await visit(HOST, ...times(count - 2, () => ({ t: "ping" })), HOST)).ending;
    return reason === "malformed-message" || reason;
  }),
  "A caller's reads": reading((count) => times(count, () => "stat=a")),
  "A read's parameter": reading((length) => [`stat=${text(length)}`]),
  "A read's `limit`": reading((limit) => [`stat=a&limit=${limit}`]),
  // A router answers null with that reason.
  "Guests that a peer host ever names"(count) {
    const authenticate = nameGuests();
    const guests = times(count, () => authenticate({}));
    return authenticate(guests[0]) === guests[0].userId && (!guests.includes(null) || "`unauthorized`");
  },
  "A peer's `gameId` or `room`": throwing(/must have/, (length) =>
    checkPeerOptions({ signalUrl: "ws://127.0.0.1/signal", gameId: "g", room: text(length) }),
  ),
};
