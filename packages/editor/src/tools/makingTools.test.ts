import { expect, test } from "bun:test";
import { crate, GROUND, openBench } from "./bench.fixture.js";

const wall = { id: "wall", url: "/wall.glb", space: { rotation: { mode: "snap", snapDegrees: 90 } } };

test("an asset goes where its ghost stands, turned as its policy allows, and enters the document in the same step", () => {
  const { store, session, driver, over, key, click, shown, text } = openBench({}, [wall]);
  const before = text();
  store.set({ tool: "place", asset: "wall" });
  driver.move(over([3.1, -1.9]));
  key("KeyR");
  const ghost = { catalogId: "wall", position: [3, 0, -2], grounded: true, rotationY: expect.closeTo(Math.PI / 2, 5) };
  expect([shown.ghost, text()]).toEqual([ghost, before]);
  click([3.1, -1.9]);
  expect(session.document()).toMatchObject({ assets: [wall], objects: [ghost] });
  session.undo();
  expect(text()).toBe(before);
  driver.move(over([0, 0]));
  key("Escape");
  expect([store.get().tool, shown.ghost]).toEqual(["move", null]);
});

test("what is put on a model's top stands there, and what is put at its side stands on the ground", () => {
  const { store, session, click, item } = openBench({ objects: [crate("a", 0, 0), crate("b", 5, 0)] });
  store.set({ tool: "place", asset: "crate" });
  click([0, GROUND + 1, 0]);
  expect(item(session.selection()[0])).toEqual({ id: "crate-1", catalogId: "crate", position: [0, GROUND + 1, 0] });
  click([5, GROUND + 0.5, 0.5]);
  expect(item(session.selection()[0])).toMatchObject({ position: [5, 0, 0.5], grounded: true });
  expect(session.section("assets")).toEqual([]);
});

test("a stroke has the same dabs however it is sampled, goes on while it rests, and is one step", () => {
  const strokesOf = (places, keys) => {
    const { store, session, drag } = openBench();
    store.set({ tool: "terrain" });
    drag(places, keys);
    return session.section("terrain").strokes;
  };
  const stroke = { brush: "raise", radius: 4, strength: 0.2, points: [0, 1, 2, 3].map((x) => [x, 0]) };
  expect(
    strokesOf([
      [0, 0],
      [3.5, 0],
    ]),
  ).toEqual([stroke]);
  expect(
    strokesOf(
      [
        [0, 0],
        [0.4, 0],
        [1.7, 0],
        [3.5, 0],
      ],
      { shiftKey: true },
    ),
  ).toEqual([{ ...stroke, brush: "lower" }]);

  const { store, session, driver, hold, over, key, text } = openBench();
  const before = text();
  store.set({ tool: "terrain" });
  key("BracketRight");
  hold([[1, 1]]);
  for (let frame = 0; frame < 4; frame++) driver.update(0.1);
  driver.release(over([1, 1]));
  expect(session.section("terrain").strokes).toEqual([{ ...stroke, radius: 5, points: Array(3).fill([1, 1]) }]);
  session.undo();
  expect(text()).toBe(before);
});

test("a path ends at Enter, at its last point or at its first, and Escape drops it", () => {
  const { store, session, click, key } = openBench();
  const corners = [
    [0, 0],
    [6, 0],
    [6, 6],
  ];
  store.set({ tool: "path", kinds: { ...store.get().kinds, path: "road" } });
  for (const end of [() => key("Escape"), () => key("Enter"), () => click([6, 6]), () => click([0, 0])]) {
    for (const corner of [...corners, [-5, 5]]) click(corner);
    key("Backspace");
    end();
  }
  const road = { id: expect.any(String), kind: "road", points: corners.map(([x, z]) => [x, GROUND, z]) };
  expect(session.section("paths")).toEqual([road, road, { ...road, closed: true }]);
});

test("a box is dragged from corner to corner and a sphere from its middle, each in one step", () => {
  const { store, session, drag } = openBench();
  store.set({ tool: "volume" });
  drag([
    [1, 1],
    [0, 3],
    [-3, 7],
  ]);
  store.set({ volumeShape: "sphere" });
  drag([
    [0, 0],
    [3, 4],
  ]);
  expect(session.section("volumes")).toMatchObject([
    { id: "trigger-1", kind: "trigger", shape: "box", position: [-1, GROUND + 1.5, 4], size: [4, 3, 6] },
    { shape: "sphere", position: [0, GROUND, 0], size: [10, 10, 10] },
  ]);
  expect([session.undo(), session.undo(), session.undo()]).toEqual([true, true, false]);
});

test("a marker stands on the ground, and a light hangs over it", () => {
  const { session, click, key } = openBench();
  for (const code of ["Digit8", "Digit9"]) {
    key(code);
    click([2, 3]);
  }
  expect(session.document()).toMatchObject({
    markers: [{ kind: "spawn", position: [2, 0, 3], grounded: true }],
    lights: [{ position: [2, GROUND + 2.5, 3] }],
  });
});
