import { expect, test } from "bun:test";
import { crate, GROUND, openBench } from "./bench.fixture.js";

const SHIFT = { shiftKey: true };
const CONTROL = { ctrlKey: true };
const row = () => ({ objects: [crate("a", -8, 0), crate("b", 0, 0), crate("c", 8, 0)] });
const top = (x, z) => [x, GROUND + 1, z];
const withPolicy = (rotation) => ({ ...row(), assets: [{ id: "crate", url: "/crate.glb", space: { rotation } }] });

test("a click selects, Shift adds and takes away, and bare ground clears", () => {
  const { click, session } = openBench(row());
  click(top(-8, 0));
  click(top(8, 0), SHIFT);
  expect(session.selection()).toEqual(["a", "c"]);
  click(top(-8, 0), SHIFT);
  expect(session.selection()).toEqual(["c"]);
  click([0, 9]);
  expect([session.selection(), session.canUndo()]).toEqual([[], false]);
});

test("a box takes what stands in it but is not locked, even if it starts on a model", () => {
  const { drag, session, shown } = openBench({ objects: [...row().objects, crate("d", 3, 2, { locked: true })] });
  drag([top(-8, 0), [5, 5]]);
  expect([session.selection(), shown.marquee]).toEqual([["a", "b"], null]);
  drag(
    [
      [6, -3],
      [10, 3],
    ],
    SHIFT,
  );
  expect(session.selection()).toEqual(["a", "b", "c"]);
});

test("dragging one of the selection slides all of it along the grid, as one step", () => {
  const { drag, session, item, text } = openBench(row());
  const before = text();
  session.select(["a", "c"]);
  drag([top(8, 0), top(7, 1), top(6.1, 2.9)]);
  expect(["a", "b", "c"].map((id) => item(id).position)).toEqual([
    [-10, 0, 3],
    [0, 0, 0],
    [6, 0, 3],
  ]);
  session.undo();
  expect([text(), session.canUndo()]).toEqual([before, false]);
  drag([top(8, 0), top(6.1, 2.9)], CONTROL);
  expect(item("c").position).toEqual([6.1, 0, 2.9]);
});

test("Escape and a change of tool take a drag back, and other keys wait for its end", () => {
  for (const stop of [({ key }) => key("Escape"), ({ store }) => store.set({ tool: "path" })]) {
    const bench = openBench(row());
    const before = bench.text();
    bench.session.select(["a", "c"]);
    bench.hold([top(8, 0), top(4, 4)]);
    expect([bench.key("Delete"), bench.item("c").position]).toEqual([false, [4, 0, 4]]);
    stop(bench);
    bench.driver.release(bench.over(top(4, 4)));
    expect([bench.text(), bench.session.canRedo(), bench.session.selection()]).toEqual([before, false, ["a", "c"]]);
  }
});

test("an arrow of the gizmo moves along its own axis only", () => {
  const { drag, session, item } = openBench(row());
  session.select(["b"]);
  drag([
    [2, 0],
    [5.1, 0.2],
  ]);
  expect(item("b").position).toEqual([3, 0, 0]);
  drag([
    [3, GROUND + 2, 0],
    [3, GROUND + 3.6, 0],
  ]);
  expect(item("b").position).toEqual([3, 1.5, 0]);
});

test("the ring turns in steps, or as the asset's policy says", () => {
  const turned = (parts) => {
    const { drag, session, store, item } = openBench(parts);
    store.set({ tool: "rotate" });
    session.select(["b"]);
    drag([
      [0, 3.75],
      [4.8, 1.4],
    ]);
    return [Math.round(((item("b").rotationY ?? 0) * 180) / Math.PI), store.get().notice?.isError];
  };
  // The pointer goes from a bearing of 0 to one of 73.7 degrees.
  expect(turned(row())).toEqual([75, undefined]);
  expect(turned(withPolicy({ mode: "snap", snapDegrees: 90 }))).toEqual([90, undefined]);
  expect(turned(withPolicy({ mode: "locked", degrees: 0 }))).toEqual([0, true]);
});

test("a scale handle scales an object whole, and stretches a box volume along one axis", () => {
  const volumes = [{ id: "v", kind: "zone", shape: "box", position: [0, GROUND, 0], size: [2, 2, 2] }];
  const { drag, session, store, item } = openBench({ ...row(), volumes });
  store.set({ tool: "scale" });
  for (const id of ["b", "v"]) {
    session.select([id]);
    drag([
      [2, 0],
      [4, 0],
    ]);
  }
  expect([item("b").scale, item("v").size]).toEqual([2, [4, 2, 2]]);
});

test("a path's points are dragged, pulled out of its stretches, and deleted", () => {
  const at = (x, z) => [x, GROUND, z];
  const { drag, click, key, session, item } = openBench({
    paths: [{ id: "p", kind: "path", points: [at(-8, 6), at(8, 6)] }],
  });
  session.select(["p"]);
  drag([
    [8, 6],
    [8, -2],
  ]);
  drag([
    [0, 2],
    [1, 1],
    [0, -5],
  ]);
  expect(item("p").points).toEqual([at(-8, 6), at(0, -5), at(8, -2)]);
  click([-8, 6]);
  key("Delete");
  expect(item("p").points).toEqual([at(0, -5), at(8, -2)]);
});

test("keys nudge as the camera faces, turn, drop, copy, delete, undo and redo", () => {
  const { key, session, camera, item, text } = openBench({
    objects: [{ id: "a", catalogId: "crate", position: [0, 7, 0] }],
  });
  const before = text();
  key("KeyA", CONTROL);
  key("ArrowUp");
  camera.lookAt(50, 0, 20);
  key("ArrowUp", SHIFT);
  key("PageDown");
  key("KeyR");
  expect(item("a")).toMatchObject({ position: [5, 6.5, -0.5], rotationY: expect.closeTo(Math.PI / 12, 5) });
  key("KeyG");
  key("KeyD", CONTROL);
  const [copy] = session.selection();
  expect([item("a").position, item(copy).position, item(copy).grounded]).toEqual([[5, 0, -0.5], [6, 0, -0.5], true]);
  key("Delete");
  expect(item(copy)).toBeUndefined();
  const after = text();
  // On a German keyboard, Z is where Y is on an American one.
  for (let step = 0; step < 7; step++) key("KeyY", { ...CONTROL, key: "z" });
  expect(text()).toBe(before);
  for (let step = 0; step < 7; step++) key("KeyZ", { ...CONTROL, ...SHIFT });
  expect(text()).toBe(after);
});

test("a refused edit is told to the author", () => {
  const { key, session, store, item } = openBench({ objects: [crate("a", 0, 0, { locked: true })] });
  session.select(["a"]);
  key("Delete");
  expect([item("a").id, store.get().notice]).toEqual(["a", { isError: true, text: expect.stringContaining("locked") }]);
});
