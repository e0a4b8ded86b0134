import { expect, test } from "bun:test";
import { join } from "node:path";
import { installShutdownHook } from "./installShutdownHook.js";
import { bundle, startChild } from "./store/children.fixture.js";
import { useScratch } from "./store/worlds.fixture.js";

const { folder, closing } = useScratch();

async function signalled(mode, signal) {
  const script = await bundle(join(import.meta.dir, "installShutdownHook.fixture.ts"), folder());
  const child = closing(startChild("node", script, mode));
  expect(await child.nextLine()).toBe("ready");
  child.process.kill(signal);
  return child;
}

test("a clean shutdown runs once, outlasts a second signal and exits with 0", async () => {
  const child = await signalled("clean", "SIGINT");
  expect(await child.nextLine()).toBe("closing");
  child.process.kill("SIGTERM");
  expect(await child.nextLine()).toBe("saved");
  expect(await child.exited).toBe(0);
});

test.each([
  ["failing", "The disk is full."],
  ["stuck", "The shutdown did not finish within timeoutMs, 20 ms."],
])("a %s shutdown is reported and exits with 1", async (mode, message) => {
  const child = await signalled(mode, "SIGTERM");
  expect([await child.nextLine(), await child.nextLine()]).toEqual(["closing", message]);
  expect(await child.exited).toBe(1);
});

test("after remove, the signal has its default effect", async () => {
  expect(await (await signalled("removed", "SIGTERM")).exited).toBe("SIGTERM");
});

test("signals and exit replace the defaults", async () => {
  const before = process.listenerCount("SIGTERM");
  const exited = Promise.withResolvers();
  const hook = installShutdownHook(() => {}, { signals: ["SIGHUP"], exit: exited.resolve });
  expect(process.listenerCount("SIGTERM")).toBe(before);
  process.emit("SIGHUP");
  hook.remove();
  expect(await exited.promise).toBe(0);
});

test("bad options are refused by name", () => {
  const install = (options) => () => installShutdownHook(() => {}, options);
  expect(install({ timeoutMs: 2 ** 31 })).toThrow("timeoutMs must be");
  expect(install({ signals: ["SIGKILL"] })).toThrow('"SIGKILL" is not one');
});
