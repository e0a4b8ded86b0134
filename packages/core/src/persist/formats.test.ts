import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { createSoloWorld, defineGame } from "@jgengine/core";
import { memorySaveBackend } from "@jgengine/core/game/saveStore";
import { asyncMemoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";
import { importWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { expectFormatStore, expectFormatWorld, formatGame } from "../../../../scripts/testing/formatWorld.fixture.js";

const sample = (name) => readFileSync(new URL(`formats/${name}`, import.meta.url), "utf8");

test("an export of format 1 opens", async () => {
  const store = asyncMemoryWorldStore();
  await importWorld(store, sample("export-1.json"));
  await expectFormatStore(store);
});

test("a solo save of format 1 opens", async () => {
  const backend = memorySaveBackend();
  for (const [key, text] of Object.entries(JSON.parse(sample("solo-1.json")))) await backend.write(key, text);
  const world = createSoloWorld({ game: defineGame({ ...formatGame, persist: { backend } }), userId: "ann" });
  expect(await world.ctx.game.save.slots()).toEqual({ ok: true, slots: ["default"] });
  expect(world.ctx.game.save.failure()).toBeNull();
  expectFormatWorld(world.ctx);
  await world.close();
});
