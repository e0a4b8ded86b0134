import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { replayRecording } from "@jgengine/core/runtime/replay";
import { formatGame } from "../../../../scripts/testing/formatWorld.fixture.js";

test("a recording of format 1, in two parts and with every kind of line, replays", async () => {
  const recording = readFileSync(new URL("formats/recording-1.jsonl", import.meta.url), "utf8");
  const result = await replayRecording({ game: formatGame, recording });
  expect(result).toMatchObject({ ok: true, ending: "complete", ticks: 12, warnings: [] });
  const { economy, store } = result.ctx.game;
  expect([economy.balance("ann", "gold"), store.get("rang")]).toEqual([1234 + 234, "noon"]);
});
