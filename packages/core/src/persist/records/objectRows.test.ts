import { expect, test } from "bun:test";
import { createGameContext } from "../../game/createGameContext.js";
import { defineGame } from "../../game/defineGame.js";
import { fromRuntimeObjectRow, toRuntimeObjectRow } from "./objectRows.js";

test("a placed object comes back from its row with its state", () => {
  const objects = createGameContext({ definition: defineGame({ name: "yard" }) }).scene.object;
  objects.place("chest", 1, 2, 3, { instanceId: "c", rotation: 0.5 });
  objects.setState("c", { holds: ["key"] });
  const row = toRuntimeObjectRow(objects.get("c"));
  expect(row).toStrictEqual({
    instanceId: "c",
    catalogId: "chest",
    position: [1, 2, 3],
    rotationY: 0.5,
    flags: { holds: ["key"] },
  });
  expect(fromRuntimeObjectRow(row)).toEqual(objects.get("c"));
});

test("a bare row faces forward, and gains no undefined field either way", () => {
  const row = { instanceId: "w", catalogId: "wall", position: [0, 0, 0] };
  expect(fromRuntimeObjectRow(row)).toStrictEqual({ ...row, rotationY: 0 });
  expect(toRuntimeObjectRow(fromRuntimeObjectRow(row))).toStrictEqual({ ...row, rotationY: 0 });
});

test("a row keeps its contents and its parent space both ways", () => {
  const slots = { slots: [null, { itemId: "key", count: 2 }] };
  const row = { instanceId: "c", catalogId: "chest", position: [0, 0, 0], rotationY: 0, parentSpace: "ship", slots };
  expect(toRuntimeObjectRow(fromRuntimeObjectRow(row))).toStrictEqual(row);
});
