import type { Vec3 } from "@jgengine/core";
import {
  CHUNK_CELLS,
  type GroundChunk,
  type GroundColorAt,
  type GroundMesh,
  GroundPaint,
  type GroundPatch,
  type GroundSource,
  GroundTree,
  meshGround,
  terrainColors,
} from "@jgengine/core/world/ground";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  type Material,
  Mesh,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { checkColor } from "../checks.js";
import type { PlayableGame } from "../defineGame.js";
import type { AssetLoader } from "../models/assetLoader.js";
import { failureOf } from "../models/decodeTexture.js";
import { grainTexture, groundMaterial } from "../world/groundMaterial.js";
import { partsOf } from "../world/partsOf.js";
import type { GroundConfig } from "./groundConfig.js";
import type { Layer } from "./layer.js";

/** The ground of a heightfield. */
export interface Ground extends Layer {
  /** Paints patches on it for good. They lie flush at every level of detail, and never flicker against it or each other. */
  drape(patches: readonly GroundPatch[]): void;
  /** Has a rectangle meshed again, as the world's heights there have changed. */
  reshape(minX: number, minZ: number, maxX: number, maxZ: number): void;
}

interface DrawnChunk {
  readonly chunk: GroundChunk;
  readonly error: number;
  readonly mesh: Mesh;
  paint?: Mesh;
}

/** Paint is drawn over the ground in its own order, so only its depth against the ground needs a margin. */
const FLUSH = { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 };
const color = new Color();

/** Draws the ground within the fog's distance in chunks, so that its cost ignores the world's size. */
export function createGround({ game, presentation }: PlayableGame, assets: AssetLoader): Ground {
  const { world } = game;
  const { ground: config, environment } = presentation;
  const terrain = partsOf(world).find((part) => part.kind === "terrain");
  const bounds = world.bounds && { w: world.bounds.w + 2 * config.margin, d: world.bounds.d + 2 * config.margin };
  const source: GroundSource = {
    bounds,
    heightAt: (x, z) => world.groundHeightAt(x, z),
    colorAt: config.color ? ownColors(config.color) : (terrain?.colorAt ?? terrainColors()),
  };
  const flatShading = config.color !== undefined && !terrain;
  const detail = terrain?.detail ?? { grain: flatShading ? 0 : 0.5 };
  const grain = grainTexture();
  const paintMaterial = groundMaterial({ flatShading, ...FLUSH }, { grain: 0.7 * detail.grain }, grain);
  let material = groundMaterial({ flatShading }, detail, grain);
  let picture: Texture | undefined;
  let isDisposed = false;
  const object = Object.assign(new Group(), { name: "ground" });
  const paint = new GroundPaint();
  const built = new Set<DrawnChunk>();

  function repaint(drawn: DrawnChunk): void {
    drawn.paint?.removeFromParent().geometry.dispose();
    const painted = paint.meshOn(drawn.chunk);
    drawn.paint = painted && Object.assign(meshOf(painted, paintMaterial), { name: "paint", renderOrder: 1 });
    if (drawn.paint) drawn.mesh.add(drawn.paint);
  }

  const tree = new GroundTree<DrawnChunk>({
    viewDistance: environment.fogFar,
    bounds,
    cellSize: config.cellSize,
    build(place) {
      const chunk = meshGround(source, place);
      const drawn = { chunk, error: chunk.error, mesh: meshOf(chunk, material) };
      drawn.mesh.position.set(place.column, 0, place.row).multiplyScalar(place.cellSize * CHUNK_CELLS);
      repaint(drawn);
      built.add(drawn);
      object.add(drawn.mesh);
      return drawn;
    },
    drop(drawn) {
      built.delete(drawn);
      drawn.mesh.removeFromParent().geometry.dispose();
      drawn.paint?.geometry.dispose();
    },
  });

  const url = detail.material?.maps.color;
  if (url !== undefined) {
    void assets.loadTexture(game.assets?.resolve(url)?.url ?? url).then((shared) => {
      if (isDisposed || failureOf(shared)) return;
      const tiling = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace, anisotropy: 4 };
      picture = Object.assign(shared.clone(), tiling);
      material.dispose();
      material = groundMaterial({}, detail, grain, picture);
      for (const { mesh } of built) mesh.material = material;
    });
  }

  return {
    object,
    drape(patches) {
      paint.add(patches);
      built.forEach(repaint);
    },
    reshape: (...corners) => tree.reshape(...corners),
    update({ camera: { position }, focus, graphics }) {
      // Flat ground is exact in any cells, so a camera high above it needs no fine ones under the player.
      const leastGap = world.kind === "flat" ? position.y : 0;
      const shown = tree.update([position.x, position.z], [focus.x, focus.z], graphics.tier, leastGap);
      for (const { mesh } of built) mesh.visible = false;
      for (const { mesh } of shown) mesh.visible = true;
    },
    dispose() {
      isDisposed = true;
      tree.clear();
      for (const resource of [material, paintMaterial, grain, picture]) resource?.dispose();
    },
  };
}

function ownColors(given: NonNullable<GroundConfig["color"]>): GroundColorAt {
  return (x, z, y): Vec3 => {
    const hex = typeof given === "string" ? given : checkColor("What ground.color gives", given(x, z, y));
    const { r, g, b } = color.set(hex).convertLinearToSRGB();
    return [r, g, b];
  };
}

/** A mesh that takes shadows. It turns the colours that it is given from sRGB to linear. */
export function meshOf({ positions, normals, colors, indices }: GroundMesh, material: Material): Mesh {
  for (let at = 0; at < colors.length; at += 3) color.fromArray(colors, at).convertSRGBToLinear().toArray(colors, at);
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("color", new BufferAttribute(colors, 3))
    .setIndex(new BufferAttribute(indices, 1));
  return Object.assign(new Mesh(geometry, material), { receiveShadow: true });
}
