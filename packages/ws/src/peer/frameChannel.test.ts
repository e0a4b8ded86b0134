import { expect, test } from "bun:test";
import { setImmediate } from "node:timers/promises";
import { FakeChannel } from "../testing/fakeRtc.fixture.js";
import { frameChannel } from "./frameChannel.js";

function link(maxBytes = 1 << 24) {
  const [near, far] = FakeChannel.pair();
  const heard = [];
  const faults = [];
  const handlers = { onMessage: (data) => heard.push(data), onFault: (reason) => faults.push(reason) };
  frameChannel(far, maxBytes, handlers);
  const sender = frameChannel(near, maxBytes, handlers);
  const drained = async () => {
    do await setImmediate();
    while (sender.bufferedAmount() > 0);
  };
  return { near, sender, heard, faults, drained };
}

test("text and bytes of every size about a piece's arrive whole and in order", async () => {
  const { sender, heard, faults, drained } = link();
  const sent = [0, 1, 16_382, 16_383, 16_384, 32_766, 32_767].flatMap((length) => [
    Uint8Array.from({ length }, (_, i) => i % 251),
    `\ufeff${"é🙂".repeat(length / 6)}`,
    "x".repeat(length),
  ]);
  for (const data of sent) sender.send(data);
  await drained();
  expect([heard, faults]).toEqual([sent, []]);
});

test("a message larger than the channel's buffer waits outside it, is counted, and is a copy", async () => {
  const { near, sender, heard, faults, drained } = link();
  const baseline = new Uint8Array(5_000_000).fill(7);
  near.isPaused = true;
  sender.send(baseline);
  baseline.fill(0);
  expect(near.bufferedAmount).toBeLessThan(300_000);
  expect(sender.bufferedAmount()).toBeGreaterThan(5_000_000);
  near.isPaused = false;
  await drained();
  expect([heard.length, heard[0].length, heard[0].every((byte) => byte === 7), faults]).toEqual([
    1,
    5_000_000,
    true,
    [],
  ]);
});

test("a message over the limit is a fault as soon as that shows, and nothing is read after it", async () => {
  const { sender, heard, faults, drained } = link(20_000);
  for (const length of [20_000, 100_000, 1]) sender.send("x".repeat(length));
  await drained();
  expect([heard.map((text) => text.length), faults]).toEqual([[20_000], ["payload-too-large"]]);
});

test.each([
  ["text", "hello"],
  ["no flags", new Uint8Array()],
  ["unknown flags", Uint8Array.of(4, 1)],
  ["a short piece that promises more", Uint8Array.of(2, 1)],
  ["a long piece", new Uint8Array(16_385)],
])("%s is a fault", async (_, piece) => {
  const { near, heard, faults, drained } = link();
  near.send(piece);
  await drained();
  expect([heard, faults]).toEqual([[], ["malformed-message"]]);
});
