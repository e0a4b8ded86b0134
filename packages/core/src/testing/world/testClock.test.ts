import { expect, test } from "bun:test";
import { createTestClock } from "./testClock.js";

test("timers fire by time and then in the order set, and promises settle between them", async () => {
  const clock = createTestClock();
  const log = [];
  const note = (name) => async () => {
    for (let hop = 0; hop < 100; hop++) await undefined;
    log.push([name, clock.now()]);
  };
  for (const [name, ms] of Object.entries({ c: 20, a: 10, d: 20, b: 10, late: 31 })) clock.after(ms, note(name));
  clock.after(10, note("cancelled"))();
  await clock.advance(30);
  expect([log.join(" "), clock.now(), clock.timerCount()]).toEqual(["a,10 b,10 c,20 d,20", 30, 1]);
});

test("waits that overlap each end at their own time", async () => {
  const clock = createTestClock();
  const waits = [clock.advance(30), clock.wait(new Promise((resolve) => clock.after(20, resolve))), clock.advance(10)];
  expect(await Promise.all(waits.map((wait) => wait.then(clock.now)))).toEqual([30, 20, 10]);
});

test("a wait that never ends rejects at its limit, and names the condition", async () => {
  const clock = createTestClock();
  await expect(clock.until(() => clock.now() < 0, 50)).rejects.toThrow(/50 simulated ms.*clock\.now\(\) < 0/);
  await expect(clock.wait(new Promise(() => {}))).rejects.toThrow("did not settle in 120000");
  await expect(clock.advance(Number.NaN)).rejects.toThrow("not NaN");
});

test("a timer that throws rejects the wait, and the clock goes on", async () => {
  const clock = createTestClock();
  clock.after(5, () => JSON.parse("{"));
  await expect(clock.advance(10)).rejects.toThrow("JSON");
  await clock.advance(10);
  expect(clock.now()).toBe(15);
});
