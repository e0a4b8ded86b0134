import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { createTestWorld } from "@jgengine/core/testing";

export const text = (length) => "x".repeat(length);
export const times = (length, make = (at) => `n${at}`) => Array.from({ length }, (_, at) => make(at));
export const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
export const named = (count, value) => Object.fromEntries(times(count).map((name) => [name, value]));
export const contextOf = (config) => createHeadlessRunner({ definition: defineGame({ name: "g", ...config }) }).ctx;

export async function inTurn(length, act) {
  const outcomes = [];
  for (let at = 0; at < length; at++) outcomes.push(await act(at));
  return outcomes;
}

/** True if every outcome is ok, and otherwise the first reason. */
export function verdict(...outcomes) {
  const refused = outcomes.flat().find((outcome) => outcome?.ok !== true);
  return refused === undefined ? true : `\`${refused?.reason}\``;
}

/** For a limit that throws. The error must match, so that a mistake in the probe does not pass for it. */
export const throwing = (message, run) => (count) => {
  try {
    run(count);
    return true;
  } catch (error) {
    if (!message.test(error.message)) throw error;
    return "throws";
  }
};

/** Far more than any probe needs, for a rate that would be met before the limit under test. */
export const NO_RATE = { count: 1e6, perMs: 1000 };
export const GAME = defineGame({ name: "g", commands: { act: { apply() {} } } });

/** A probe with a host of its own. `connect` gives a client that speaks the protocol by hand. */
export const hosted =
  (probe, options = {}) =>
  async (count) => {
    const world = createTestWorld({ game: GAME, ticking: false, clientHz: 0, ...options });

    function connect(transport = {}) {
      const heard = [];
      let [lastId, closedFor] = [0, undefined];
      const { handleRaw } = world.router.connect({
        isLocal: true,
        send: (data) => heard.push(JSON.parse(data)),
        close(reason) {
          closedFor = reason;
        },
        ...transport,
      });
      const say = (message) => handleRaw(JSON.stringify({ v: 1, id: ++lastId, serverId: "g", ...message }));
      const status = () => (closedFor === undefined ? { ok: true } : { reason: closedFor });

      /** Sends messages all at once, and gives their answers. */
      async function ask(...messages) {
        const firstId = lastId + 1;
        for (const message of messages) say(message);
        const answers = () => heard.filter(({ id }) => id >= firstId);
        await world.until(() => closedFor || answers().length === messages.length);
        return closedFor ? [status()] : answers();
      }
      return { heard, handleRaw, say, ask, status };
    }

    async function greet(userId = "ann") {
      const client = connect();
      await client.ask({ t: "hello", userId });
      return client;
    }

    async function join(userId) {
      const client = await greet(userId);
      await client.ask({ t: "join", gameId: "g", client: "c" });
      return client;
    }

    return probe(count, { world, connect, greet, join });
  };

/** A probe in which one player sends some messages all at once. */
export const asking = (messagesOf, options) =>
  hosted(async (count, { join }) => verdict(await (await join()).ask(...messagesOf(count))), options);
