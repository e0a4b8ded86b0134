import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { createNavMesh, defineNavAgents } from "@jgengine/core/nav/navMesh";
import { bakeNavMesh } from "./bakeNavMesh.js";
import { dungeonKit, dungeonOf, generatedKit } from "./levels.fixture.js";

const kits = Object.entries({ generated: await generatedKit(), dungeon: dungeonKit() }).filter(([, kit]) => kit);
if (kits.length === 1) console.log("The dungeon models are absent (set JGENGINE_MODELS), so only stand-ins are baked.");

const START = [-4, 0, 4.5];
const GALLERY = [4, 4.05, -8];

test.each(kits)("an agent walks through the doorway and up the stairs of the %s models", async (_name, kit) => {
  const mesh = createNavMesh(JSON.parse(JSON.stringify(await bakeNavMesh(dungeonOf(kit)))));
  const agents = defineNavAgents({ mesh });
  const definition = defineGame({ name: "dungeon", simulation: { hz: 20 }, systems: [agents.system] });
  const { ctx, step } = createHeadlessRunner({ definition });
  agents.moveTo(ctx, ctx.scene.entity.spawn("knight", { id: "k", position: START }), GALLERY);
  const trail = [];
  while (agents.status(ctx, "k") !== "arrived" && trail.length < 300) {
    step(0.05);
    trail.push(ctx.scene.entity.get("k").position);
  }
  expect(trail.at(-1)).toEqual([4, expect.closeTo(4.05, 0.8), -8]);
  const inWall = trail.filter(([, , z]) => Math.abs(z - 2) < 0.5);
  const climbing = trail.filter(([, y]) => y > 0.7 && y < 3.5);
  expect(Math.min(inWall.length, climbing.length)).toBeGreaterThan(4);
  for (const [x] of inWall) expect(Math.abs(x - 4)).toBeLessThan(0.8);
  for (const [x, y, z] of climbing)
    expect([Math.abs(x + 4) < 2, Math.abs(y - (-1.75 - z)) < 0.6]).toEqual([true, true]);
  expect(mesh.heightAt([4, 0, -8])).toBeCloseTo(0.05, 0.8);
});

test.each(kits)("a shut door, a wide body and a short step each bar the way in the %s models", async (_name, kit) => {
  const open = dungeonOf(kit);
  for (const options of [
    dungeonOf(kit, { isDoorOpen: false }),
    { ...open, agentRadius: 1.1, cellSize: 0.2 },
    { ...open, stepHeight: 0.3 },
  ]) {
    expect(createNavMesh(await bakeNavMesh(options)).findPath(START, GALLERY).reason).toBe("no-route");
  }
});

test("Node and Bun bake the same bytes, and find the same path", async () => {
  const [, kit] = kits.at(-1);
  const work = `
    const { bakeNavMesh } = await import("@jgengine/navbake");
    const { createNavMesh } = await import("@jgengine/core/nav/navMesh");
    const { heightfield, sin } = await import("@jgengine/core");
    const { readFileSync } = await import("node:fs");
    const data = await bakeNavMesh({
      terrain: heightfield({ bounds: { w: 16, d: 16 }, heightAt: (x, z) => sin(x / 3) * sin(z / 2) / 2 }),
      objects: [{ position: [4, -1, 4], size: [3, 4, 1], rotationY: 0.6 }],
      models: [{ bytes: readFileSync(0), rotationY: 2.2, scale: 0.7, position: [-1, 0, 0] }],
    });
    console.log(JSON.stringify([data, createNavMesh(data).findPath([-7, 0, -7], [7, 0, 7])]));`;
  const options = { cwd: import.meta.dir, input: kit.stairs, encoding: "utf8" };
  const onNode = execFileSync("node", ["--input-type=module", "-e", work], options);
  expect(JSON.parse(onNode)[1].status).toBe("complete");
  expect(execFileSync(process.execPath, ["-e", work], options)).toBe(onNode);
});
