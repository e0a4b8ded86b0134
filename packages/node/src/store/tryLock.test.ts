import { describe, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { bundle, startChild } from "./children.fixture.js";
import { fileWorldStore } from "./fileWorldStore.js";
import { tryLock } from "./tryLock.js";
import { useScratch } from "./worlds.fixture.js";

const { folder, closing } = useScratch();
const ownerScript = () => bundle(join(import.meta.dir, "owner.fixture.ts"), folder());

describe.each([
  ["Node", "node"],
  ["Bun", process.execPath],
])("on %s", (_, runtime) => {
  /** Starts processes, lets them all open the path at once, and gives each with its answer. */
  async function race(count, script, role, path) {
    const children = Array.from({ length: count }, () => closing(startChild(runtime, script, role, path)));
    for (const child of children) expect(await child.nextLine()).toBe("ready");
    for (const child of children) child.process.stdin.write("go\n");
    return Promise.all(children.map(async (child) => ({ ...child, answer: await child.nextLine() })));
  }

  test.each([
    ["folder", "data"],
    ["file", `${"long".repeat(40)}/world.jgw`],
  ])("a stopped owner keeps its %s, and of those racing for a killed one's exactly one wins", async (role, name) => {
    const script = await ownerScript();
    const path = join(folder(), name);
    const inUse = `${path} is in use by another running server. Stop that one, or save somewhere else.`;
    const [owner] = await race(1, script, role, path);
    expect(owner.answer).toBe("owner");
    owner.process.kill("SIGSTOP");
    expect((await race(1, script, role, path))[0].answer).toBe(inUse);
    await owner.close();
    const racers = await race(3, script, role, path);
    expect(racers.map(({ answer }) => answer).sort()).toEqual([inUse, inUse, "owner"]);
    for (const racer of racers) racer.process.stdin.end();
    for (const racer of racers) expect(await racer.exited).toBe(0);
  });

  test("a writer that is killed loses no acknowledged commit", async () => {
    const script = await ownerScript();
    const path = join(folder(), "world.jgw");
    for (const commits of [3, 9, 14]) {
      const writer = closing(startChild(runtime, script, "count", path));
      let acknowledged = 0;
      for (let i = 0; i < commits; i++) acknowledged = Number(await writer.nextLine());
      await writer.close();
      const store = fileWorldStore(path);
      const { revision, snapshot } = await store.load().finally(store.close);
      expect(revision).toBeGreaterThanOrEqual(acknowledged);
      expect(snapshot.store[0]).toEqual(["count", revision]);
    }
  });
});

test("of contenders that start in the same instant, one wins and nothing is left", async () => {
  const dir = folder();
  for (let round = 0; round < 5; round++) {
    const locks = (await Promise.all(Array.from({ length: 8 }, () => tryLock(dir, "a")))).filter(Boolean);
    expect(locks).toHaveLength(1);
    await locks[0].release();
    expect(readdirSync(dir)).toEqual([]);
  }
});
