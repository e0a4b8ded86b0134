import { afterAll } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundle, startChild } from "../store/children.fixture.js";
import { atEnd } from "./atEnd.fixture.js";

/**
 * Gives a function that starts a script of this folder in a process of its own, which is killed when the test ends.
 * `wrapper` is a command to run it under.
 */
export function useProcesses() {
  const folder = mkdtempSync(join(tmpdir(), "jgengine-"));
  const bundles = new Map();
  afterAll(() => rmSync(folder, { recursive: true }));
  return async (runtime, name, argument, wrapper = []) => {
    const source = join(import.meta.dir, `${name}.fixture.ts`);
    if (!bundles.has(name)) bundles.set(name, await bundle(source, join(folder, name)));
    const script = runtime === "node" ? bundles.get(name) : source;
    const child = startChild(
      ...wrapper,
      runtime === "node" ? "node" : process.execPath,
      script,
      JSON.stringify(argument),
    );
    atEnd(child.close);
    return child;
  };
}
