import { expect, test } from "bun:test";
import { biomes, environment, grass, ocean, pad, rain, scatter, sky, snow, terrain } from "../../entries/features.js";

const around = (field, span) =>
  Array.from({ length: 4 * span * span }, (_, at) =>
    field.cellAt((at % (2 * span)) - span, Math.floor(at / (2 * span)) - span),
  ).flat();

test("waves fill waveHeight about the level, and stay within it", () => {
  const sea = ocean({ level: 3, waveHeight: 2 });
  const heights = Array.from({ length: 5000 }, (_, at) => sea.heightAt(1.7 * at, -0.9 * at, 0.37 * at));
  expect(Math.min(...heights)).toBeWithin(2, 2.15);
  expect(Math.max(...heights)).toBeWithin(3.85, 4);
});

test("waveScale stretches waves, waveSpeed hurries them, and levelAt tilts them", () => {
  const usual = ocean({ waveScale: 10, waveSpeed: 1 });
  expect(usual.heightAt(3, 4, 1)).not.toBeCloseTo(usual.heightAt(3, 4, 0), 2);
  expect(ocean({ waveScale: 20 }).heightAt(6, 8, 0)).toBeCloseTo(usual.heightAt(3, 4, 0), 9);
  expect(ocean({ waveScale: 10, waveSpeed: 2 }).heightAt(3, 4, 1)).toBeCloseTo(usual.heightAt(3, 4, 2), 9);
  expect(ocean({ waveHeight: 0, levelAt: (x) => x / 10 }).heightAt(50, 0, 7)).toBe(5);
});

test("a lake takes the ground under it, within its bounds", () => {
  const water = ocean({ bounds: { w: 20, d: 10 }, position: [100, 0] });
  const { land } = environment({ terrain: terrain({ height: 0, heightAt: (x) => x - 105 }), water });
  expect([89, 91, 104, 106].map((x) => land.isTaken(x, 0))).toEqual([false, true, true, false]);
  expect([water.covers(106, 4), water.covers(100, 6)]).toEqual([true, false]);
});

test("nothing grows under water, and grass keeps off pads", () => {
  const vegetation = [grass({ density: 0.5 }), scatter({ density: 0.2, clumping: 0 })];
  const pads = pad({ center: [15, 0], size: { w: 8, d: 8 } });
  const ground = terrain({ height: 0, heightAt: (x) => x / 10 });
  const { land } = environment({ terrain: ground, water: ocean(), pads, vegetation });
  for (const part of vegetation) {
    const places = around(part.fieldOn(land), 3).map(({ position }) => position);
    expect(places.length).toBeGreaterThan(50);
    expect(places.filter(([x, y, z]) => y < 0.3 || (Math.abs(x - 15) < 4 && Math.abs(z) < 4))).toEqual([]);
  }
});

test("grass has its density, area, heights and seed", () => {
  const { land } = environment();
  const tufts = (seed) =>
    around(grass({ seed, density: 4, area: { w: 10, d: 6 }, bladeHeight: [0.5, 2] }).fieldOn(land), 3);
  expect(tufts(1)).toHaveLength(4 * 60);
  expect(Math.min(...tufts(1).map(({ scale }) => scale))).toBeWithin(0.25, 0.3);
  expect(tufts(1)).toEqual(tufts(1));
  expect(tufts(2)).not.toEqual(tufts(1));
});

test("a biome's grass keeps to it, and a world of biomes takes water, weather and a sky", () => {
  const list = [{ id: "bare" }, { id: "meadow", vegetation: grass({ density: 0.2 }) }];
  const world = biomes({
    layout: "bands",
    blend: 1,
    biomes: list,
    water: ocean({ level: -50 }),
    weather: rain(),
    sky: sky(),
  });
  expect(world.parts.map(({ kind }) => kind)).toEqual(["terrain", "grass", "ocean", "rain", "sky"]);
  const sides = around(world.parts[1].fieldOn(world.land), 6).map(({ position }) => position[2]);
  expect(sides.length).toBeGreaterThan(100);
  expect(sides.filter((z) => z < -60)).toEqual([]);
});

test("the hour follows game time, and the sun the hour", () => {
  const day = sky({ hour: 6, dayLength: 240 });
  expect([0, 60, 180, 250].map(day.hourAt)).toEqual([6, 12, 0, 7]);
  expect(day.sunDirectionAt(0)[0]).toBeCloseTo(1);
  expect(day.sunDirectionAt(60)[1]).toBeGreaterThan(0.8);
  expect(day.sunDirectionAt(180)[1]).toBeLessThan(-0.8);
  expect(sky({ hour: 19 }).hourAt(1e6)).toBe(19);
});

test.each([
  ["ocean: waveHeight", () => ocean({ waveHeight: -1 })],
  ["ocean: bounds.w", () => ocean({ bounds: { w: -5, d: 5 } })],
  ["position needs bounds", () => ocean({ position: [1, 2] })],
  ["level or levelAt", () => ocean({ level: 1, levelAt: () => 0 })],
  ["game time", () => ocean().heightAt(0, 0)],
  ["rain: density", () => rain({ density: 2 })],
  ["drift", () => rain({ drift: 1 })],
  ["snow: wind", () => snow({ wind: [1, 2, 3] })],
  ["snow: area.d", () => snow({ area: { w: 5, d: 0 } })],
  ["grass: bladeHeight[1]", () => grass({ bladeHeight: [1, 0.5] })],
  ["grass: colors[1]", () => grass({ colors: ["#fff", "green"] })],
  ["at most 3", () => grass({ colors: Array(4).fill("#fff") })],
  ["sky: dayLength", () => sky({ dayLength: 0 })],
  ["sky: volumetricClouds.thickness", () => sky({ volumetricClouds: { thickness: -1 } })],
  ["one sky()", () => environment({ sky: [sky(), sky()] })],
  ["rain() or snow()", () => environment({ weather: ocean() })],
])("refuses by name: %s", (message, make) => {
  expect(make).toThrow(message);
});
