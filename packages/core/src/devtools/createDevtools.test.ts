import { expect, test } from "bun:test";
import { createDevtools } from "./createDevtools.js";
import { intercept } from "./intercept.js";
import { formatLogMessage } from "./logs.js";
import { devtools, instrumentLatency, measureProfile, snapshotDevtools, tunable } from "./pageDevtools.js";
import { LONG_FRAME_MS } from "./timing/frames.js";

test("a phase has its own time without those inside it, even if it throws, and a long frame names the costliest", () => {
  let nowMs = 0;
  const { profile, frame } = createDevtools({ now: () => nowMs });
  const work = () =>
    profile.measure("outer", () => {
      nowMs += 10;
      profile.measure("inner", () => {
        nowMs += 30;
        throw new Error("failed");
      });
    });
  expect(work).toThrow("failed");
  frame.record({ frameMs: 50, simMs: 40 });
  profile.add("outer", 2);
  frame.record({ frameMs: 100 });
  frame.record({ frameMs: LONG_FRAME_MS });
  frame.record({ frameMs: 16.6 });
  const [slow, idle, ...others] = frame.longFrames();
  expect(slow).toMatchObject({ culprit: "inner", outsideMs: 10, phases: [{ ms: 30 }, { name: "outer", ms: 10 }] });
  expect([idle.culprit, idle.outsideMs, others]).toEqual([null, 98, []]);
  expect(frame.stats()).toMatchObject({ fps: 20, maxFrameMs: 100, avgSimMs: 10, longFrames: 2 });
  expect(frame.stats().phases).toEqual([
    { name: "inner", avgMs: 7.5, maxMs: 30 },
    { name: "outer", avgMs: 3, maxMs: 10 },
  ]);
});

test("every history is bounded, and a snapshot is plain data", () => {
  const tools = createDevtools();
  expect(tools.snapshot()).toMatchObject({ frame: null, tick: null, render: null, net: null, latency: null });
  for (let i = 1; i <= 1000; i++) tools.profile.add(`phase ${i}`, 1);
  tools.frame.record({ frameMs: 1 });
  expect(tools.frame.stats().phases.length).toBe(129);
  expect(tools.frame.stats().phases[0]).toMatchObject({ name: "other phases", maxMs: 872 });
  for (let i = 1; i <= 300; i++) {
    tools.frame.record({ frameMs: 40 });
    tools.latency.record(i);
    tools.logs.push("log", `${i}`.repeat(5000));
  }
  const snapshot = tools.snapshot();
  const { frame, longFrames, latency, logs } = snapshot;
  expect([frame.samples, frame.longFrames, longFrames.length, logs.length]).toEqual([240, 300, 40, 200]);
  expect(logs[0].message.length).toBe(2000);
  expect(latency).toEqual({ samples: 240, lastMs: 300, avgMs: 180.5, p95Ms: 288, minMs: 61, maxMs: 300 });
  expect(JSON.parse(JSON.stringify(snapshot))).toEqual(snapshot);
  expect(() => tools.frame.record({ frameMs: Number.NaN })).toThrow("frameMs");
});

test("a console is copied with its repeats counted, still prints, and is left as it was", () => {
  const printed = [];
  const print = (...parts) => printed.push(parts);
  const target = { log: print, info: print, warn: print, error: print };
  const { logs } = createDevtools();
  const stop = logs.captureConsole(target);
  for (let i = 0; i < 3; i++) target.warn("%c%s is low", "color: red", "fuel", { left: 2n });
  stop();
  target.warn("later");
  expect(logs.list()).toMatchObject([{ level: "warn", message: 'fuel is low {"left":"2"}', count: 3 }]);
  expect([printed.length, target.warn]).toEqual([4, print]);
});

test("any value can be logged", () => {
  const loop = { error: new RangeError("far") };
  loop.self = loop;
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  expect(formatLogMessage([loop, proxy, Symbol("s"), undefined, null])).toBe(
    '{"error":"RangeError: far","self":"[repeated]"} [unprintable] Symbol(s) undefined null',
  );
  expect(formatLogMessage([new Array(1e6).fill(0)]).length).toBeLessThan(500);
});

test("interceptions may end in any order", () => {
  const target = { text: () => "" };
  const [first, second] = ["a", "b"].map((letter) => intercept(target, "text", (call) => call() + letter));
  expect(target.text()).toBe("ab");
  first();
  expect(target.text()).toBe("b");
  second();
  expect(target.text()).toBe("");
});

test("the free functions go to the page's tools", async () => {
  tunable("page/speed", 1).set(2);
  expect(measureProfile("page work", () => 7)).toBe(7);
  devtools.frame.record({ frameMs: 1 });
  const api = instrumentLatency(Object.freeze({ n: 3, ask: async () => 1, fail: () => Promise.reject(2) }), [
    "ask",
    "fail",
  ]);
  expect([api.n, await api.ask(), await api.fail().catch((error) => error)]).toEqual([3, 1, 2]);
  const { controls, frame, latency } = snapshotDevtools();
  expect([controls.at(-1).value, frame.phases[0].name, latency.samples]).toEqual([2, "page work", 2]);
  devtools.controls.remove("page/speed");
});
