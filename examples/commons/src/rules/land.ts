import { environment, grass, ocean, rain, road, scatter, sky, snow, terrain } from "@jgengine/core/world/features";
import {
  BEACON_SPOT,
  FEN_EDGE,
  heightAt,
  LAND_SIZE,
  patches,
  SHORE_HEIGHT,
  SNOW_EDGE,
  VALLEY_SIZE,
} from "./terrain.js";

const HALF = LAND_SIZE / 2;
const WARM = { w: LAND_SIZE, d: HALF + SNOW_EDGE, position: [0, (SNOW_EDGE - HALF) / 2] } as const;
const SNOWY = { w: LAND_SIZE, d: HALF - SNOW_EDGE, position: [0, (SNOW_EDGE + HALF) / 2] } as const;
const FENS = { w: LAND_SIZE, d: HALF + FEN_EDGE, position: [0, (FEN_EDGE - HALF) / 2] } as const;

/** Every river and lake. */
export const water = ocean({ waveHeight: 0.12, waveScale: 7, waveSpeed: 0.4, color: "#3fa9d6" });

const track = (width: number, ...path: (readonly [number, number])[]): ReturnType<typeof road> =>
  road({ path, width, color: "#dcc08a", markings: false });
const lane = Array.from({ length: 39 }, (_, at) => [-0.8 * patches(at - 21, 0, 9), at - 21] as const);

const flowers = (model: string): ReturnType<typeof scatter> =>
  scatter({ species: "bush", model, density: 0.07, clumping: 0.45, scale: [0.8, 1.4], area: WARM });

/** All that never changes. The server and each page work it out for themselves, so none of it is sent or saved. */
export const land = environment({
  terrain: terrain({ bounds: { w: LAND_SIZE, d: LAND_SIZE }, height: 0, heightAt, detail: { grain: 0.25 } }),
  roads: [
    track(2.6, ...lane),
    track(2.6, [0, 6.5], [-8, 6.5]),
    track(9, [BEACON_SPOT.x, BEACON_SPOT.z - 0.1], [BEACON_SPOT.x, BEACON_SPOT.z]),
  ],
  vegetation: [
    grass({ area: WARM, density: 1.6, bladeHeight: [0.2, 0.45], bladeWidth: 0.08, colors: ["#6fae4e", "#b4d86a"] }),
    flowers("poppies"),
    flowers("lupins"),
    scatter({ species: "bush", model: "reeds", density: 0.2, scale: [0.6, 1], maxHeight: SHORE_HEIGHT, area: WARM }),
  ],
  water,
  weather: [
    // Cherry blossom.
    snow({ area: { w: VALLEY_SIZE, d: VALLEY_SIZE }, density: 0.012, color: "#ffd0dc", speed: 0.5, wind: [-1, 0.3] }),
    snow({ area: SNOWY, density: 0.5, wind: [-1, 0] }),
    rain({ area: FENS, density: 0.4, wind: [-2, 0] }),
  ],
  sky: sky({ hour: 9, zenithColor: "#6db3ee", horizonColor: "#f7e8cf", cloudiness: 0.5 }),
});
