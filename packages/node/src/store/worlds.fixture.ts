import { afterEach } from "bun:test";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

/** A record whose store holds `values`. */
export const recordOf = (revision, values) => ({
  revision,
  snapshot: { store: Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1)) },
});

/** The commit that leads to `revision` by setting `values`. */
export const commitOf = (revision, values, chunk = "") => ({
  baseRevision: revision - 1,
  revision,
  rows: Object.entries(values).map(([key, value]) => ({ table: "store", key, chunk, value })),
});

/** Every regular file of a folder, by name. */
export const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(join(folder, name))]),
  );

/** The message that a promise rejects with. */
export const refusal = (promise) =>
  promise.then(
    () => "it did not reject",
    (error) => error.message,
  );

export async function until(condition) {
  while (!condition()) await setImmediate();
}

/** Gives the tests of a file folders, and closes what they pass to `closing`. */
export function useScratch() {
  const undo = [];
  afterEach(async () => {
    for (const step of undo.splice(0).reverse()) await step();
  });
  return {
    folder() {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), "jg-")));
      undo.push(() => rmSync(folder, { recursive: true, force: true }));
      return folder;
    },
    closing(closable) {
      undo.push(() => closable.close());
      return closable;
    },
  };
}
