import { beforeAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { createHostedGameRunner } from "../host/hostedGameRunner.js";
import { worldDigests } from "../world/worldDigest.fixture.js";
import { play, range } from "./range.fixture.js";
import { recordWorld } from "./recordWorld.js";

const TICKS = 10_000;
let recording = "";
let script = "";
let expected = {};

beforeAll(async () => {
  const runner = createHostedGameRunner({ definition: range(), seed: "engines" });
  let hits = 0;
  runner.context().game.events.on("hit", () => hits++);
  const { stop } = recordWorld(runner, { write: (line) => (recording += line), hashEveryTicks: 100 });
  play(runner, 0, TICKS);
  stop();
  expect(hits).toBeGreaterThan(100);
  for (const kind of ["join", "leave", "command", "hash"])
    expect(recording.split(`["${kind}"`).length).toBeGreaterThan(50);
  const hash = runner.context().sim.hash();
  const digests = worldDigests("forward");
  expected = {
    ok: true,
    ending: "complete",
    tick: TICKS,
    ticks: TICKS,
    hash,
    warnings: [],
    worlds: [digests, digests],
  };
  const { outputs } = await Bun.build({ entrypoints: [join(import.meta.dir, "engines.fixture.ts")], format: "iife" });
  script = await outputs[0].text();
}, 60_000);

test.each([
  ["Node", "node"],
  ["Bun", process.execPath],
])(
  "%s replays 10,000 ticks to the recorded hashes, and generates the same worlds in either order",
  (_name, runtime) => {
    const input = `${script};replayRange(${JSON.stringify(recording)}).then((r) => console.log(JSON.stringify(r)))`;
    expect(JSON.parse(execFileSync(runtime, ["-"], { input }).toString())).toEqual(expected);
  },
  60_000,
);

browserTest(
  "Chromium replays 10,000 ticks to the recorded hashes, and generates the same worlds in either order",
  async (browser) => {
    const page = await browser.newPage();
    await page.addScriptTag({ content: script });
    expect(await page.evaluate((text) => replayRange(text), recording)).toEqual(expected);
  },
);
