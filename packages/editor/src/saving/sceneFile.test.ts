import { expect, test } from "bun:test";
import { createEditorSession } from "@jgengine/core/scene";
import { serveEndpoint } from "../testing/endpoint.fixture.js";
import { draftsIn } from "./drafts.js";
import { createSceneFile } from "./sceneFile.js";

const sceneOf = (places) => ({
  version: 1,
  objects: Object.entries(places).map(([id, x]) => ({ id, catalogId: "crate", position: [x, 0, 0] })),
});
const placesIn = (text) => Object.fromEntries(JSON.parse(text).objects.map(({ id, position }) => [id, position[0]]));

async function open(onDisk = sceneOf({ a: 0, b: 0 })) {
  return load(await serveEndpoint(onDisk), new Map());
}

/** A page of a tab whose storage is `kept`. */
function load(project, kept) {
  const drafts = draftsIn(() => ({
    getItem: (key) => kept.get(key),
    setItem: (key, text) => kept.set(key, text),
    removeItem: (key) => kept.delete(key),
  }));
  const session = createEditorSession(sceneOf({ a: 0, b: 0 }));
  const copies = {};
  const keepCopy = (name, text) => Object.assign(copies, { [name]: placesIn(text) });
  const file = createSceneFile(session, { keepCopy, drafts, url: `${project.url}/__jgengine` });
  const move = (id, x) => session.run({ type: "patch", ids: [id], patch: { position: [x, 0, 0] } });
  const shown = () => placesIn(JSON.stringify(session.document()));
  async function reload() {
    file.leave();
    const next = load(project, kept);
    await next.file.refresh();
    return next;
  }
  return { kept, reload, project, session, file, copies, move, shown, saved: () => placesIn(project.read()) };
}

test("saves follow each other, and an edit made during one stays unsaved", async () => {
  const { session, file, move, saved } = await open();
  move("a", 1);
  expect(await Promise.all([file.save(), file.save()])).toEqual([true, true]);
  expect([saved(), session.isDirty()]).toEqual([{ a: 1, b: 0 }, false]);
  move("a", 2);
  const stop = file.subscribe(() => file.get().isSaving && move("b", 5));
  await file.save();
  stop();
  expect([saved(), session.isDirty()]).toEqual([{ a: 2, b: 0 }, true]);
});

test("without unsaved work it follows the file, and a change of layout alone is no conflict", async () => {
  const { project, file, move, shown } = await open(sceneOf({ c: 3 }));
  await file.refresh();
  expect(shown()).toEqual({ c: 3 });
  move("c", 4);
  project.write(JSON.stringify(sceneOf({ c: 3 }), null, 8));
  expect(await file.save()).toBe(true);
});

test.each([
  ["both", { a: 1, c: 3 }, {}],
  ["mine", { a: 1, b: 0 }, { "scene.from-disk.json": { a: 0, c: 3 } }],
  ["theirs", { a: 0, c: 3 }, { "scene.unsaved.json": { a: 1, b: 0 } }],
])("a conflict overwrites nothing, and choosing %s loses nothing", async (choice, kept, copied) => {
  const { project, session, file, copies, move, shown, saved } = await open();
  await file.refresh();
  move("a", 1);
  project.write(sceneOf({ a: 0, c: 3 }));
  expect([await file.save(), await file.save(), saved()]).toEqual([false, false, { a: 0, c: 3 }]);
  await file.resolve(choice);
  expect([saved(), shown(), copies]).toEqual([kept, kept, copied]);
  expect([session.isDirty(), file.get().trouble]).toEqual([false, undefined]);
});

test("changes to the same item are not merged, even if the first look at the file comes late", async () => {
  const { file, move, shown, saved } = await open(sceneOf({ a: 2, b: 0 }));
  move("a", 1);
  await file.save();
  expect(file.get().trouble.merged).toEqual({ ok: false, detail: "Both changed a." });
  await file.resolve("both");
  expect([shown().a, saved().a]).toEqual([1, 2]);
});

test("a broken file is named by its line, and is saved over only once it is mended", async () => {
  const broken = '{"version": 1,\n"objects": [}';
  const { project, file, move, saved } = await open(broken);
  move("a", 1);
  expect([await file.save(), project.read()]).toEqual([false, broken]);
  expect(file.get().trouble).toEqual({ kind: "broken", detail: expect.stringContaining("Line 2") });
  project.write(sceneOf({ a: 0, b: 0 }));
  expect([await file.save(), saved()]).toEqual([true, { a: 1, b: 0 }]);
});

test("work stays unsaved while the server is away, and is saved once it is back", async () => {
  const { project, session, file, move, saved } = await open();
  await file.refresh();
  move("a", 1);
  project.away = true;
  expect([await file.save(), file.get().trouble.kind, session.isDirty()]).toEqual([false, "away", true]);
  project.away = false;
  expect([await file.save(), saved().a]).toEqual([true, 1]);
});

test("unsaved work outlasts reloads until it is saved, and meets a file that was edited by hand as a conflict", async () => {
  const first = await open();
  await first.file.refresh();
  first.move("a", 1);
  const second = await first.reload();
  expect([second.shown(), second.session.isDirty(), second.file.get().trouble]).toEqual([
    { a: 1, b: 0 },
    true,
    undefined,
  ]);
  first.project.write(sceneOf({ a: 0, b: 2 }));
  const third = await second.reload();
  // The game follows this, so it must never be the unsaved work.
  expect(placesIn(JSON.stringify(third.file.get().onDisk))).toEqual({ a: 0, b: 2 });
  await third.file.resolve("both");
  expect(third.saved()).toEqual({ a: 1, b: 2 });
  expect([(await third.reload()).session.isDirty(), first.kept.size]).toEqual([false, 0]);
});

test("a draft waits out a page that never reached the server, and is not for another project", async () => {
  const first = await open();
  await first.file.refresh();
  first.move("a", 1);
  first.project.away = true;
  const second = await first.reload();
  const other = load(await serveEndpoint(sceneOf({ a: 0, b: 0 })), first.kept);
  await other.file.refresh();
  first.project.away = false;
  expect([other.shown().a, (await second.reload()).shown().a]).toEqual([0, 1]);
});

test("reverting downloads what it drops, and work that the file already holds is no conflict", async () => {
  const { project, session, file, copies, move, shown } = await open();
  move("a", 1);
  await file.resolve("theirs");
  expect([shown().a, session.isDirty(), copies]).toEqual([0, false, { "scene.unsaved.json": { a: 1, b: 0 } }]);
  move("a", 2);
  project.write(sceneOf({ a: 2, b: 0 }));
  await file.refresh();
  expect([session.isDirty(), file.get().trouble, session.canUndo()]).toEqual([false, undefined, true]);
});
