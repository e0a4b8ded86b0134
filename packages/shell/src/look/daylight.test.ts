import { expect, test } from "bun:test";
import { biomes, environment, sky } from "@jgengine/core/world/features";
import { defineGame } from "../defineGame.js";
import { smoothClock } from "../render/smoothClock.js";
import { Daylight, skyOf } from "./daylight.js";

test("noon has the sky's own colours, midnight a dim moon overhead, and no light jumps between", () => {
  const world = environment({ sky: sky({ hour: 0, dayLength: 24, zenithColor: "#123456", cloudiness: 0.9 }) });
  const { presentation } = defineGame({ name: "day", world, environment: { sunIntensity: 3 } });
  expect(presentation.environment.cloudiness).toBe(0.9);
  const light = new Daylight(presentation.environment, skyOf(world));
  light.setTime(12);
  expect([light.skyColor.getHexString(), light.sunIntensity, light.ambient, light.stars]).toEqual(["123456", 3, 1, 0]);
  light.setTime(0);
  expect([light.toSun.y > 0.8, light.sunIntensity < 1, light.stars]).toEqual([true, true, 1]);
  for (let hour = 0; hour < 24; hour += 0.01) {
    const before = light.toSun.clone().multiplyScalar(light.sunIntensity);
    light.setTime(hour);
    expect(light.toSun.clone().multiplyScalar(light.sunIntensity).distanceTo(before)).toBeLessThan(0.15);
  }
});

test("a biome's sky fades in across its border, and what it leaves out is the world's", () => {
  const ash = { id: "ash", sky: { zenithColor: "#ff0000", sunScale: 0.5, ambientScale: 0.25 } };
  const above = sky({ hour: 12, zenithColor: "#0000ff", horizonColor: "#123456" });
  const world = biomes({ layout: "bands", sky: above, biomes: [{ id: "meadow" }, ash] });
  const { presentation } = defineGame({ name: "day", world, environment: { sunIntensity: 4 } });
  const light = new Daylight(presentation.environment, skyOf(world));
  function lightAt(z) {
    light.setSkies(world.skiesAt(0, z));
    light.setTime(0);
    return [light.skyColor.getHexString(), light.horizonColor.getHexString(), light.sunIntensity, light.ambient];
  }
  expect(lightAt(150)).toEqual(["ff0000", "123456", 2, 0.25]);
  expect(lightAt(-150)).toEqual(["0000ff", "123456", 4, 1]);
  const suns = Array.from({ length: 300 }, (_, step) => lightAt(step - 150)[2]);
  expect(Math.max(...suns.slice(1).map((sun, at) => Math.abs(sun - suns[at])))).toBeWithin(0.01, 0.2);
  expect(() => biomes({ biomes: [ash] })).toThrow("biomes[0].sky needs the world to have one");
  expect(() => biomes({ sky: above, biomes: [{ id: "a", sky: { sunScale: -1 } }] })).toThrow("sky.sunScale");
});

test("the shell's environment may not set what the world's sky decides", () => {
  const world = environment({ sky: sky() });
  expect(() => defineGame({ name: "day", world, environment: { skyColor: "#fff" } })).toThrow("environment.skyColor");
});

test("drawn time moves in each frame between steps, stops in a pause or a stall, and follows a jump", () => {
  let [now, isPaused, shown] = [0, false, 0];
  const clock = smoothClock({ now: () => now, isPaused: () => isPaused, speed: () => 1 });
  for (let frame = 1; frame <= 300; frame++) {
    now = Math.floor(frame / 3) / 20;
    const before = shown;
    shown = clock(1 / 60);
    expect(shown - before).toBeWithin(0.015, 0.018);
    expect(Math.abs(shown - now)).toBeLessThan(0.05);
  }
  isPaused = true;
  expect([clock(0.1), clock(0.1)]).toEqual([now, now]);
  [now, isPaused] = [500, false];
  expect(clock(0.1)).toBe(499.75);
  expect(Array.from({ length: 30 }, () => clock(0.1)).slice(20)).toEqual(Array(10).fill(500.25));
});
