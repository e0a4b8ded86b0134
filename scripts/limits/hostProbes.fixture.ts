import { setImmediate } from "node:timers/promises";
import { defineGame } from "@jgengine/core";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { asking, GAME, hosted, NO_RATE, nested, text, throwing, times, verdict } from "./probing.fixture.js";

const ROOMS = defineGame({ ...GAME, multiplayer: servers({ maxServers: 500, slotsPerServer: 4, adapter: ws() }) });
const ANY_JOINS = { router: { limits: { join: NO_RATE } } };
const ANY_WORLDS = { ...ANY_JOINS, host: { worldCreationLimit: NO_RATE } };
const PING = { t: "ping", at: 0 };
const act = (at) => ({ t: "runCommand", command: "act", opId: `c:${at + 1}` });
const guess = { t: "joinByCode", gameId: "g", serverId: undefined, code: "AAAAAA" };

const greeting = (fieldsOf) =>
  hosted(async (count, { connect }) => verdict(await connect().ask({ t: "hello", userId: "a", ...fieldsOf(count) })));
const saying = (say) =>
  hosted(async (count, { join }) => {
    const client = await join();
    say(client, count);
    return verdict(client.status());
  });
const input = (frameOf) => saying((client, count) => client.say({ t: "input", frame: frameOf(count) }));
const room = (attributesOf) =>
  asking((count) => [{ t: "join", gameId: "g", serverId: "r", attributes: attributesOf(count) }], { game: ROOMS });
const worlds = (options) =>
  hosted(async (count, { world }) => {
    const joins = times(count, (at) => world.host.join({ gameId: "g", serverId: `w${at}`, userId: "ann" }));
    return verdict(await world.wait(Promise.all(joins)));
  }, options);

/** A probe whose client's commands are lost on the way. */
const unanswered = (probe) =>
  hosted(async (count, { world }) => {
    const [link, lost] = [world.createLink(), []];
    function pipe(handlers) {
      const end = link.pipe(handlers);
      return {
        close: () => end.close(),
        send: (data) => (data.includes("runCommand") ? lost.push(data) : end.send(data)),
      };
    }
    return probe(count, { world, lost, client: await world.join("ann", { link: { ...link, pipe } }) });
  });

/** Whether the first of some operations is still known after them all. */
const remembered = (opIdOf) =>
  hosted(async (count, { join }) => {
    const client = await join();
    for (const opId of times(count, opIdOf)) await client.ask({ ...act(0), opId });
    return verdict(await client.ask({ ...act(0), opId: opIdOf(0) }));
  });

export const HOST_PROBES = {
  "Time to be authenticated": hosted(async (ms, { world, connect }) => {
    const client = connect();
    await world.advance(ms - 0.5);
    return verdict(client.status());
  }),
  "A client's message": saying((client, bytes) => client.handleRaw('{"v":1,"t":"ping","id":9,"at":0}'.padEnd(bytes))),
  "Nesting of a message": saying((client, levels) => client.say({ ...PING, more: nested(levels - 1) })),
  "A user, game or server id": greeting((length) => ({ userId: text(length) })),
  "A token": greeting((length) => ({ token: text(length) })),
  "A connection's messages": saying((client, count) => times(count - 2, () => client.say(PING))),
  // They come in two halves, as fewer than this may wait for an answer.
  "A connection's commands": hosted(async (count, { join }) => {
    const [client, all] = [await join(), times(count, act)];
    return verdict(await client.ask(...all.slice(0, count / 2)), await client.ask(...all.slice(count / 2)));
  }),
  "A connection's joins": asking((count) => times(count - 1, () => ({ t: "subscribe", channel: "server" }))),
  "A connection's other subscriptions": asking((count) =>
    times(count, () => ({ t: "subscribe", channel: "presence" })),
  ),
  "A connection's lists of rooms": asking((count) => times(count, () => ({ t: "browse", gameId: "g" }))),
  "A connection's voice messages": asking((count) => times(count, () => ({ t: "voiceJoin", channelId: "a" }))),
  "A connection's poses": hosted(async (count, { world, join }) => {
    const [ann, bo] = [await join("ann"), await join("bo")];
    await bo.ask({ t: "subscribe", channel: "presence" });
    times(count, (at) => ann.say({ t: "pose", pose: { x: 0, y: 0, z: 0, rotationY: 0, appearance: { at } } }));
    await world.advance(500);
    return bo.heard.at(-1).data.rows[0].appearance.at === count - 1 || "dropped";
  }),
  "Messages behind a hello, join or hook": hosted((count, { connect }) => {
    const client = connect();
    client.say({ t: "hello", userId: "ann" });
    times(count, () => client.handleRaw('{"v":1,"t":"leave","id":9,"serverId":"g"}'.padEnd(2 ** 20)));
    return verdict(client.status());
  }),
  "A connection's worlds": asking((count) => times(count - 1, (at) => ({ t: "join", gameId: "g", serverId: `${at}` }))),
  "Topics that one seat follows": asking((count) =>
    times(count, (at) => ({ t: "subscribe", channel: "voice", channelId: `${at}` })),
  ),
  "A client's unread bytes": hosted((bytes, { connect }) => {
    const client = connect({ bufferedAmount: () => bytes });
    client.say(PING);
    return verdict(client.status());
  }),
  "A seat's unanswered commands": hosted(async (count, { world }) => {
    const { seat } = await world.wait(world.host.join({ gameId: "g", userId: "ann" }));
    return verdict(await world.wait(Promise.all(times(count, (at) => seat.run(act(at))))));
  }),
  "A client's commands in flight": unanswered(async (count, { world, client, lost }) => {
    times(count, () => client.run("act"));
    await world.advance(100);
    return lost.length === count || "queue";
  }),
  "A client's pending commands": unanswered(async (count, { client }) => {
    const last = times(count, () => client.run("act")).at(-1);
    return verdict(await Promise.race([last, setImmediate({ ok: true })]));
  }),
  "A wait for an answer or a baseline": unanswered(async (ms, { world, client }) =>
    verdict(await Promise.race([client.run("act"), world.advance(ms - 0.5).then(() => ({ ok: true }))])),
  ),
  "Remembered clients of a user": hosted(async (count, { world }) => {
    const join = (client, sent) =>
      world.wait(world.host.join({ gameId: "g", userId: "ann", operations: { client, sent } }));
    const run = ({ seat }, client) => world.wait(seat.run({ command: "act", opId: `${client}:1` }));
    for (const client of times(count)) await run(await join(client, 0), client);
    return verdict(await run(await join("n0", 1), "n0"));
  }),
  "Remembered outcomes of a client": remembered((at) => `c:${at + 1}`),
  "Held actions, and axes, of an input": input((count) => ({ held: times(count) })),
  "The name of an action or axis": input((length) => ({ axes: { [text(length)]: 1 } })),
  "An id under the pointer": input((length) => ({ pointer: { x: 0, y: 0, entity: text(length) } })),
  "Loaded worlds": worlds(ANY_WORLDS),
  "New worlds": worlds(),
  "Members of a room": throwing(/at most/, (slotsPerServer) =>
    defineGame({ ...GAME, multiplayer: servers({ maxServers: 2, slotsPerServer, adapter: ws() }) }),
  ),
  "A room's label": room((length) => ({ label: text(length) })),
  "A room's mode, code or tag": room((length) => ({ mode: text(length) })),
  "A room's tags": room((count) => ({ tags: times(count) })),
  "Rooms in a list": hosted(
    async (limit, { world, greet }) => {
      await world.wait(
        Promise.all(times(limit, (at) => world.host.join({ gameId: "g", userId: `${at}`, attributes: {} }))),
      );
      const [{ result }] = await (await greet()).ask({ t: "browse", gameId: "g", limit });
      return result.length === limit || "fullest";
    },
    { ...ANY_WORLDS, game: ROOMS },
  ),
  "A user's wrong join codes": asking((count) => times(count, () => guess), { game: ROOMS }),
  "A host's wrong join codes": hosted(
    async (count, { greet }) =>
      verdict(...(await Promise.all(times(count, async (at) => (await greet(`${at}`)).ask(guess))))),
    { game: ROOMS },
  ),
  "Remembered users who have left": hosted(async (count, { world }) => {
    async function visit(userId, sent) {
      const { seat } = await world.host.join({ gameId: "g", userId, operations: { client: "c", sent } });
      const outcome = await seat.run(act(0));
      await seat.leave();
      return outcome;
    }
    await world.wait(world.host.join({ gameId: "g", userId: "keeper" }));
    await world.wait(visit("ann", 0));
    await world.wait(Promise.all(times(count - 1).map((userId) => visit(userId, 0))));
    return verdict(await world.wait(visit("ann", 1)));
  }),
  "The key of a chunk that is followed": hosted(async (length, { join }) => {
    const ann = await join();
    await ann.ask({ t: "subscribe", channel: "chunk", chunkKey: text(length) });
    return verdict(ann.status());
  }),
};
