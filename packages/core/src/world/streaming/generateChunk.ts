import { checkList, checkOptions } from "../../base/checkOptions.js";
import { type SeededRng, seededStreams } from "../../math/rng.js";
import type { Vec3 } from "../../math/vec3.js";
import { MAX_COORDINATE } from "../../state/checkPosition.js";
import { type ChunkCoord, chunkKeyAt, DEFAULT_CHUNK_SIZE, parseChunkKey } from "../../state/chunks.js";
import { checkObject } from "../../state/objectStore.js";
import type { SceneObject } from "../../state/sceneTypes.js";

/** A square of ground to fill. */
export interface ChunkToGenerate {
  readonly key: string;
  readonly cx: number;
  readonly cz: number;
  /** The corner with the least X and Z, and the metres of a side. */
  readonly x: number;
  readonly z: number;
  readonly size: number;
  /** This chunk's own stream, from the seed. */
  readonly rng: SeededRng;
}

/** An object that a chunk starts with. Its id is the chunk's key, `#`, and its index in the list. */
export interface GeneratedObject {
  readonly catalogId: string;
  readonly position: Vec3;
  readonly rotationY?: number;
  readonly state?: Readonly<Record<string, unknown>>;
}

/** A chunk, for the game's functions. `stream` keeps one function's draws apart from another's. */
export function chunkToGenerate(seed: string | number, key: string, stream: string): ChunkToGenerate {
  const { cx, cz } = parseChunkKey(key) as ChunkCoord;
  const size = DEFAULT_CHUNK_SIZE;
  return { key, cx, cz, x: cx * size, z: cz * size, size, rng: seededStreams(seed)(`${stream} ${key}`) };
}

/** Whether all of a chunk lies where things may stand. The rest start empty. */
export function isInWorld(key: string): boolean {
  const { cx, cz } = parseChunkKey(key) as ChunkCoord;
  return Math.max(Math.abs(cx + 0.5), Math.abs(cz + 0.5)) < MAX_COORDINATE / DEFAULT_CHUNK_SIZE;
}

/** Checks what a generator gave, and names each object. */
export function checkGenerated(key: string, objects: readonly GeneratedObject[]): SceneObject[] {
  return checkList("What a chunk's generate gives", objects).map((given, index) => {
    const instanceId = `${key}#${index}`;
    checkOptions(`Generated object ${instanceId}`, given, ["catalogId", "position", "rotationY", "state"]);
    const object = checkObject({ ...given, instanceId, rotationY: given.rotationY ?? 0 });
    if (chunkKeyAt(object.position) === key) return object;
    throw new RangeError(`Generated object ${instanceId} is at ${object.position.join(", ")}, outside its chunk.`);
  });
}
