import { expect, test } from "bun:test";
import { cityInVolume, createEmptyEditorDocument, defineScene } from "../../entries/scene.js";
import { createHeadlessRunner, defineGame } from "../../index.js";
import { city } from "../../world/environment/city.js";

const town = { id: "town", kind: "city", shape: "box", position: [1000, 7, -500], size: [240, 20, 160] };

function gameOf(volume) {
  const kinds = { city: (item) => ({ parts: [cityInVolume(item)] }) };
  return defineGame({
    name: "town",
    scene: defineScene({ ...createEmptyEditorDocument(), volumes: [volume] }, { kinds }),
  });
}

test("a volume's city stands where it does, is solid, and has the race that rules read from the document", () => {
  const definition = gameOf({ ...town, meta: { race: { gridSize: 3 } } });
  const { buildings, race } = cityInVolume(definition.scene.document.volumes[0]);
  expect(race).toEqual(
    city({ seed: "town", center: [1000, -500], size: { w: 240, d: 160 }, race: { gridSize: 3 } }).race,
  );
  expect(definition.world.parts.find(({ kind }) => kind === "city").race).toEqual(race);

  const { ctx } = createHeadlessRunner({ definition });
  const [x, z] = buildings[0].center;
  const hit = ctx.scene.object.raycast({ origin: [x, 200, z], direction: [0, -1, 0], maxDistance: 400 });
  expect(hit.point[1]).toBeGreaterThan(ctx.world.groundHeightAt(x, z) + 3);
});

test("its meta goes over the game's defaults", () => {
  const { network, vehicles } = cityInVolume({ ...town, meta: { streetWidth: 11 } }, { streetWidth: 7, parkedCars: 0 });
  expect([network.rules.streetWidth, vehicles]).toEqual([11, []]);
});

test.each([
  [{ shape: "cylinder", size: [200, 20, 200] }, 'whose shape is "box"'],
  [{ rotationY: 1 }, "cannot be turned"],
  [{ meta: { center: [0, 0] } }, "takes its center from its volume"],
  [{ meta: { parkedCar: 0 } }, '"parkedCars"'],
  [{ size: [10, 10, 10] }, "size"],
])("one with %j is refused by name", (change, cause) => {
  expect(() => gameOf({ ...town, ...change })).toThrow(new RegExp(`city "town" failed: .*${cause}`));
});
