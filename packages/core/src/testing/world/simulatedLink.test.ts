import { expect, test } from "bun:test";
import { createSimulatedLink } from "./simulatedLink.js";
import { createTestClock } from "./testClock.js";

/** A connection to a server that echoes, with what each end has heard and when. */
function echo(options, clock = createTestClock()) {
  const link = createSimulatedLink({ scheduler: clock, ...options });
  const [client, server] = [[], []];
  const pipe = link.wrap(({ onOpen, onMessage }) => {
    queueMicrotask(onOpen);
    return { send: (data) => server.push(data) && onMessage(data), close: () => server.push("close") };
  })({
    onOpen: () => client.push(["open", clock.now()]),
    onMessage: (data) => client.push([data, clock.now()]),
    onClose: () => client.push(["close", clock.now()]),
  });
  return { clock, link, pipe, client, server };
}

test("an opening and an echo each take a round trip, and bytes are counted as UTF-8", async () => {
  const { clock, link, pipe, client } = echo({ rttMs: 100 });
  await clock.advance(100);
  pipe.send("é");
  await clock.advance(100);
  expect([client.join(" "), link.bytes]).toEqual(["open,100 é,200", { up: 2, down: 2 }]);
});

test("jitter spreads round trips over its whole range, and never reorders", async () => {
  const { clock, pipe, client } = echo({ rttMs: 150, jitterMs: 30 });
  for (let n = 0; n < 1000; n++) {
    await clock.advance(n < 500 ? 200 : 1);
    pipe.send(String(clock.now()));
  }
  await clock.advance(200);
  const sentAt = client.slice(1).map(([text]) => Number(text));
  const trips = client.slice(1).map(([text, atMs]) => atMs - Number(text));
  expect([sentAt.length, sentAt]).toEqual([1000, sentAt.toSorted((a, b) => a - b)]);
  expect(Math.min(...trips)).toBeWithin(120, 125);
  expect(Math.max(...trips)).toBeWithin(175, 180);
});

test.each([
  [{ stalled: "up" }, []],
  [{ stalled: "both" }, []],
  [{ stalled: "down" }, ["a", "b"]],
  [{ reading: false }, ["a", "b"]],
])("with %j, traffic waits and none is lost", async (fault, reached) => {
  const { clock, link, pipe, client, server } = echo();
  await clock.advance(0);
  link.set(fault);
  for (const text of "ab") pipe.send(text);
  await clock.advance(500);
  expect([server, client.length]).toEqual([reached, 1]);
  link.heal();
  await clock.advance(0);
  expect(client.join(" ")).toBe("open,0 a,500 b,500");
});

test("a cut from a tap loses that message and those behind it, and both ends hear once", async () => {
  const { clock, link, pipe, client, server } = echo({ rttMs: 100 });
  await clock.advance(100);
  link.tap((data) => data === "b" && link.cut());
  for (const text of "abc") pipe.send(text);
  await clock.advance(1000);
  expect([server, client.join(" "), clock.timerCount()]).toEqual([["a", "close"], "open,100 close,200", 0]);
});

test("a half-open connection delivers and closes at the host only when it is healed", async () => {
  const { clock, link, pipe, client, server } = echo({ rttMs: 100 });
  await clock.advance(100);
  pipe.send("a");
  link.halfOpen();
  await clock.advance(1000);
  expect([server, client.join(" ")]).toEqual([[], "open,100 close,100"]);
  link.heal();
  await clock.advance(1000);
  expect([server, client.length]).toEqual([["a", "close"], 2]);
});

test("an offline link never reaches the host", async () => {
  const { clock, client, server } = echo({ offline: true });
  await clock.advance(1000);
  expect([client, server]).toEqual([[["close", 0]], []]);
});

test("it runs on real time by default", async () => {
  const { promise, resolve } = Promise.withResolvers();
  const pipe = createSimulatedLink({ rttMs: 4 }).wrap(({ onOpen, onMessage }) => {
    queueMicrotask(onOpen);
    return { send: onMessage, close() {} };
  })({ onOpen: () => pipe.send("hi"), onMessage: resolve, onClose() {} });
  expect(await promise).toBe("hi");
});

test.each([
  [{ rtt: 1 }, 'The nearest is "rttMs"'],
  [{ jitterMs: -1 }, "jitterMs must be"],
  [{ stalled: true }, "stalled must be one of"],
])("the conditions %j are refused by name", (conditions, message) => {
  expect(() => createSimulatedLink(conditions)).toThrow(message);
  expect(() => createSimulatedLink().set(conditions)).toThrow(message);
});
