import { expect, test } from "bun:test";
import { chmodSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileWorldPersistence } from "./fileWorldPersistence.js";
import { commitOf, recordOf, refusal, useScratch } from "./worlds.fixture.js";

const { folder, closing } = useScratch();
const WORLD = { gameId: "coins", serverId: "eu-1" };

test("any pair of ids has its own portable file in the folder", async () => {
  const dir = folder();
  const persistence = closing(fileWorldPersistence(dir));
  const long = "x".repeat(9000);
  const ids = ["../x", "CON", "con", "", long, `${long}y`, "\u00e9", "e\u0301", "\ud800", "\ud801", "\0", "a@b", "."];
  const worlds = ids.flatMap((id) => [
    { gameId: id, serverId: "a" },
    { gameId: "a", serverId: id },
  ]);
  await Promise.all(worlds.map((world, i) => persistence.store(world).save(recordOf(1, { i }))));
  await persistence.close();
  const names = readdirSync(dir);
  expect(names).toHaveLength(worlds.length * 2);
  for (const name of names) expect(name).toMatch(/^[a-z0-9_+-]{1,64}@[a-z0-9_+-]{1,64}\.jgw(\.journal-1)?$/);
  for (const [i, world] of worlds.entries()) expect(await persistence.store(world).load()).toEqual(recordOf(1, { i }));
});

test("plain ids stay readable, an unsaved world leaves nothing, and other files stay", async () => {
  const dir = folder();
  writeFileSync(join(dir, "guest-secret"), "s");
  const persistence = closing(fileWorldPersistence(dir));
  await persistence.open();
  expect(await persistence.store({ ...WORLD, serverId: "unsaved" }).load()).toBeNull();
  await persistence.store(WORLD).save(recordOf(1, {}));
  await persistence.close();
  expect(readdirSync(dir).sort()).toEqual(["coins@eu-1.jgw", "coins@eu-1.jgw.journal-1", "guest-secret"]);
});

test("a second persistence is refused until the first closes, which ends the first one's stores", async () => {
  const dir = folder();
  const [first, second] = [closing(fileWorldPersistence(dir)), closing(fileWorldPersistence(dir))];
  const store = first.store(WORLD);
  await store.save(recordOf(1, { a: 1 }));
  await first.open();
  expect(await refusal(second.open())).toMatch(`${dir} is in use`);
  expect(await refusal(second.store(WORLD).load())).toMatch(`${dir} is in use`);
  await Promise.all([store.commit(commitOf(2, { a: 2 })), first.close()]);
  await second.open();
  expect(await refusal(store.commit(commitOf(3, {})))).toMatch("closed");
  expect(await second.store(WORLD).load()).toEqual(recordOf(2, { a: 2 }));
});

test("a path that is a file, or below one, is refused at open", async () => {
  const file = join(folder(), "file");
  writeFileSync(file, "");
  for (const dir of [file, join(file, "below")]) {
    expect(await refusal(fileWorldPersistence(dir).open())).toBe(`Cannot keep saves in ${dir}: it is not a folder.`);
  }
});

// Permissions do not bind root.
if (process.getuid?.()) {
  test("a folder that cannot be written is refused at open", async () => {
    const dir = folder();
    chmodSync(dir, 0o500);
    expect(await refusal(fileWorldPersistence(dir).open())).toBe(`Cannot keep saves in ${dir}: it is not writable.`);
  });
}
