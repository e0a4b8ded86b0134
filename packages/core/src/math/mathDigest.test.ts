import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { mathDigest } from "./mathDigest.fixture.js";

test("JavaScriptCore and V8 compute the same bits", async () => {
  const bundle = await Bun.build({ entrypoints: [join(import.meta.dir, "mathDigest.fixture.ts")], target: "node" });
  const input = `${await bundle.outputs[0].text()}\nconsole.log(typeof Bun, mathDigest());`;
  const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  expect(printed.trim()).toBe(`undefined ${mathDigest()}`);
}, 30_000);
