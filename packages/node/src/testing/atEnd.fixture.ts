import { onTestFinished } from "bun:test";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const steps = [];

/** Runs `step` when the test ends, last come first, so that clients close before servers and servers before folders. */
export function atEnd(step) {
  steps.push(step);
  onTestFinished(() => steps.pop()());
}

/** A new folder, which is removed when the test ends. */
export function folder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "jg-")));
  atEnd(() => rmSync(path, { recursive: true }));
  return path;
}
