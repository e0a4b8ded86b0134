import type { GameContext, SceneEntity, SceneObject, Vec3 } from "@jgengine/core";

/** A mark on the map. */
export interface MapMarker {
  /** Any colour that a canvas takes. */
  readonly color: string;
  /** Across, in CSS pixels. Defaults to 6. */
  readonly size?: number;
  /** Defaults to a dot for an entity, and a square for an object. */
  readonly shape?: "dot" | "square";
}

/** What a map shows. */
export interface MapOptions {
  /** Metres from its middle to its rim. Defaults to 40. */
  readonly radius?: number;
  /** Turns it so that the avatar faces up. Otherwise +Z is up. */
  readonly rotate?: boolean;
  /** Its middle. Defaults to the local player's avatar, or where that last was. */
  readonly center?: Vec3;
  /** An entity's mark, or null for none. By default players are in the accent colour, and the rest grey. */
  readonly entity?: (entity: SceneEntity) => MapMarker | null;
  /** An object's mark, or null for none. By default objects are left out. */
  readonly object?: (object: SceneObject) => MapMarker | null;
  /** The ground's colour at a place, as the shell's `ground.color` gives it. Keep it in a constant: it is sampled anew when it changes. */
  readonly ground?: (x: number, z: number, height: number) => string;
}

/** The ground is sampled on a square of this many cells each way, which is three radii wide. */
const GROUND_CELLS = 72;
/** How far above and below the middle objects are looked for, in metres. */
const REACH = 1000;

/** Gives the function that draws a world on a canvas. Its cost follows what is near, not the size of the world. */
export function createMapPainter(canvas: HTMLCanvasElement, ctx: GameContext): (options: MapOptions) => void {
  const tile = canvas.ownerDocument.createElement("canvas");
  let sampled: { x: number; z: number; radius: number; ground: MapOptions["ground"] } | undefined;
  let lastPlace: Vec3 = [0, 0, 0];

  /** Keeps the tile under the map, on a fixed lattice so that the ground does not shimmer. It gives the tile's corner. */
  function sampleGround(ground: NonNullable<MapOptions["ground"]>, x: number, z: number, radius: number): number[] {
    const cell = (3 * radius) / GROUND_CELLS;
    const isNear = sampled && Math.max(Math.abs(x - sampled.x), Math.abs(z - sampled.z)) < radius / 2 - cell;
    const isFresh = isNear && sampled?.radius === radius && sampled.ground === ground;
    if (!sampled || !isFresh)
      sampled = { x: Math.round(x / cell) * cell, z: Math.round(z / cell) * cell, radius, ground };
    const corner = [sampled.x - 1.5 * radius, sampled.z - 1.5 * radius];
    if (isFresh) return corner;
    tile.width = tile.height = GROUND_CELLS;
    const pen = tile.getContext("2d");
    for (let i = 0; pen && i < GROUND_CELLS * GROUND_CELLS; i++) {
      const [column, row] = [i % GROUND_CELLS, Math.floor(i / GROUND_CELLS)];
      const [atX, atZ] = [corner[0] + (column + 0.5) * cell, corner[1] + (row + 0.5) * cell];
      pen.fillStyle = ground(atX, atZ, ctx.world.groundHeightAt(atX, atZ));
      pen.fillRect(column, row, 1, 1);
    }
    return corner;
  }

  return ({ radius = 40, rotate, center, entity, object, ground }) => {
    const pen = canvas.getContext("2d");
    if (!pen || canvas.clientWidth === 0) return;
    const { entity: entities, object: objects } = ctx.scene;
    const avatar = entities.get(ctx.player.possession.active(ctx.player.userId));
    lastPlace = avatar?.position ?? lastPlace;
    const [x, y, z] = center ?? lastPlace;
    const side = Math.round(canvas.clientWidth * window.devicePixelRatio);
    if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
    /** Metres to a CSS pixel. */
    const pixel = (2 * radius) / canvas.clientWidth;

    // From here on it draws in metres from the middle. Seen from above with +Z up, +X is to the left.
    pen.resetTransform();
    pen.clearRect(0, 0, side, side);
    pen.translate(side / 2, side / 2);
    pen.rotate(Math.PI + (rotate ? (avatar?.rotationY ?? 0) : 0));
    pen.scale(side / (2 * radius), side / (2 * radius));
    if (ground) {
      const corner = sampleGround(ground, x, z, radius);
      pen.drawImage(tile, corner[0] - x, corner[1] - z, 3 * radius, 3 * radius);
    }
    pen.lineWidth = 2 * pixel;
    pen.lineJoin = "round";
    pen.strokeStyle = "#0009";

    const mark = (at: Vec3, marker: MapMarker | null, usualShape: MapMarker["shape"]): void => {
      if (!marker) return;
      const half = ((marker.size ?? 6) * pixel) / 2;
      pen.beginPath();
      if ((marker.shape ?? usualShape) === "dot") pen.arc(at[0] - x, at[2] - z, half, 0, 2 * Math.PI);
      else pen.rect(at[0] - x - half, at[2] - z - half, 2 * half, 2 * half);
      pen.fillStyle = marker.color;
      pen.stroke();
      pen.fill();
    };
    if (object) {
      const near = objects.inBox([x - radius, y - REACH, z - radius], [x + radius, y + REACH, z + radius]);
      for (const one of near) mark(one.position, object(one), "square");
    }
    const accent = entity ? "" : window.getComputedStyle(canvas).color;
    const markerOf = entity ?? (({ role }) => (role === "player" ? { color: accent } : { color: "#d5dae3", size: 4 }));
    // The query is a ball, so it is widened to take in what is far above or below the rim.
    for (const id of entities.inRadius([x, y, z], 1.5 * radius)) {
      const one = entities.get(id);
      if (one && one.id !== avatar?.id && !one.hidden) mark(one.position, markerOf(one), "dot");
    }

    if (!avatar) return;
    pen.translate(avatar.position[0] - x, avatar.position[2] - z);
    pen.rotate(-avatar.rotationY);
    pen.beginPath();
    for (const [left, ahead] of ARROW) pen.lineTo(left * pixel, ahead * pixel);
    pen.closePath();
    pen.fillStyle = "#fff";
    pen.stroke();
    pen.fill();
  };
}

const ARROW = [
  [0, 7],
  [5, -5],
  [0, -2],
  [-5, -5],
];
