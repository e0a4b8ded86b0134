import { expect, test } from "bun:test";
import { createWsBackend } from "./createWsBackend.js";

const pipe = () => ({ send() {}, close() {} });

test("a backend keeps time by now, setTimeoutFn and clearTimeoutFn", async () => {
  let nowMs = 0;
  const timers = new Set();
  const backend = createWsBackend({
    ...{ pipe, userId: "ann", rpcTimeoutMs: 500_000, now: () => nowMs },
    setTimeoutFn: (run, delayMs) => [...timers.add({ run, atMs: nowMs + delayMs })].at(-1),
    clearTimeoutFn: (timer) => timers.delete(timer),
  });
  const joining = backend.transport.joinServer({ gameId: "any" });
  nowMs = 500_000;
  for (const timer of [...timers]) if (timer.atMs <= nowMs && timers.delete(timer)) timer.run();
  expect((await joining).ok).toBe(false);
  backend.close();
  expect(timers.size).toBe(0);
});

test("it refuses two clocks, and a part that is no function", () => {
  expect(() => createWsBackend({ pipe, now: Date.now, scheduler: {} })).toThrow("Give scheduler or now, not both.");
  expect(() => createWsBackend({ pipe, now: 5 })).toThrow("now must be a function.");
});
