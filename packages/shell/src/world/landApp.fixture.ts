// The page of the land test. `show(name)` plays one of these worlds, and `goTo(x, z)` moves the player in it.
// `dig(from, to)` empties a box of a voxel world.
import {
  biomes,
  environment,
  grass,
  ocean,
  pad,
  plots,
  rain,
  road,
  scatter,
  sky,
  snow,
  terrain,
  tilemap,
  voxel,
} from "@jgengine/core/world/features";
import { useThree } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Vector3 } from "three";
import { defineGame, GameHost } from "../index.js";

const FAR = 100_000;
const blue = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z" fill="#00f"/></svg>')}`;
const textured = (tint) => environment({ terrain: terrain({ detail: { material: { maps: { color: blue }, tint } } }) });
const area = (x) => ({ position: [x, 0], w: 80, d: 80 });
const sea = ocean({ bounds: { w: 80, d: 80 }, position: [FAR, 0], waveHeight: 3, color: "#00f" });
const WORLDS = {
  weather: () =>
    environment({
      water: sea,
      vegetation: grass({ area: area(FAR + 200), colors: ["#f00"], bladeWidth: 0.3 }),
      weather: [
        rain({ area: area(FAR + 400), color: "#00f", width: 0.2, opacity: 1 }),
        snow({ area: area(FAR + 600), color: "#f00", flakeSize: 0.4 }),
      ],
      sky: sky({ hour: 12, dayLength: 100_000, volumetricClouds: true }),
    }),
  night: () => environment({ sky: sky({ hour: 0 }) }),
  farRoad: () =>
    environment({
      terrain: terrain(),
      roads: road({
        path: [
          [FAR, -100],
          [FAR, 100],
        ],
        width: 40,
        color: "#f00",
        markings: false,
      }),
      pads: pad({ center: [FAR + 200, 0], size: { w: 60, d: 60 }, color: "#00f" }),
      vegetation: scatter({
        model: "post",
        density: 0.2,
        clumping: 0,
        area: { position: [FAR - 200, 0], w: 40, d: 40 },
      }),
    }),
  tinted: () => textured(1),
  untinted: () => textured(0),
  tilemap: () => tilemap({ map: Array(5).fill("....."), legend: { ".": { color: "#f00" } }, tileSize: 16 }),
  plots: () => plots({ columns: 1, rows: 1, plotSize: 80, colors: { plot: "#00f" } }),
  voxel: () => voxel({ height: 8, hills: 0, blocks: { red: { color: "#f00" } }, layers: ["grass", "red"] }),
  biomes: () =>
    biomes({
      layout: "bands",
      sky: sky({ hour: 12 }),
      biomes: [
        { id: "red", terrain: { colors: { low: "#f00", high: "#f00" } } },
        { id: "grass" },
        { id: "dark", sky: { sunScale: 0, ambientScale: 0, horizonColor: "#000" } },
      ],
    }),
};

const root = createRoot(document.getElementById("game"));
function WorldOverlay() {
  Object.assign(window, { three: useThree((state) => state.get) });
  return null;
}
/** How far under the sea the ray through each pixel gets before it meets height 0. A crest can hide the trough behind it. */
window.seaUnderPixels = (width, height) =>
  Array.from({ length: width * height }, (_, at) => {
    const { camera } = window.three();
    const [u, v] = [((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height];
    const ray = new Vector3(2 * u - 1, 1 - 2 * v, 0).unproject(camera).sub(camera.position);
    const depthAt = (y) => {
      const { x, z } = camera.position.clone().addScaledVector(ray, (y - camera.position.y) / ray.y);
      return sea.heightAt(x, z, window.ctx.time.now()) - y;
    };
    return Math.max(...Array.from({ length: 30 }, (_, step) => depthAt(step / 10)));
  });
window.show = async (name) => {
  window.three = undefined;
  const world = WORLDS[name]();
  const playable = defineGame({
    name: "land",
    world,
    WorldOverlay,
    // The waves are compared at one moment, whenever the test gets to them.
    time: { paused: name === "weather" },
    environment: { shadows: false, fogFar: 60 },
    camera: { rig: "orbit", tilt: 1.2, distance: 10 },
    entityModels: { hero: { parts: [{ shape: "box", size: [0.01, 0.01, 0.01], color: "#fff" }] } },
    objectModels: { post: { parts: [{ shape: "box", size: [3, 1, 3], color: "#00f" }] } },
    loop: {
      onNewPlayer(ctx, { userId }) {
        ctx.scene.entity.spawn("hero", { id: userId, role: "player", position: [0, world.groundHeightAt(0, 0), 0] });
        Object.assign(window, { ctx });
        window.dig = (from, to) => world.fill(ctx, from, to, null);
        window.goTo = (x, z) => ctx.scene.entity.setPose(userId, { position: [x, world.groundHeightAt(x, z), z] });
      },
    },
  });
  root.render(createElement(StrictMode, { key: name }, createElement(GameHost, { playable })));
  while (!window.three?.().gl.domElement.hasAttribute("data-ready")) await new Promise(requestAnimationFrame);
};
