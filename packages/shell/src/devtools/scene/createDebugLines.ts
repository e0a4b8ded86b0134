import type { PlayableWorld, Vec3 } from "@jgengine/core";
import { devtools } from "@jgengine/core/devtools/devtools";
import { collidersNear, type PlacedCollider, viewCellsOf, viewerOf } from "@jgengine/core/devtools/inspect";
import { Group, Quaternion, Vector3 } from "three";
import type { DevtoolsSession } from "../session.js";
import { edgesOf } from "./edgesOf.js";
import { LineBatch } from "./lineBatch.js";

const COLLIDER_METRES = 48;
/** Nearer colliders come first, until this many points are drawn. */
const MAX_POINTS = 40_000;
/** Each side of a cell follows the ground in this many pieces. */
const CELL_PIECES = 4;
const COLORS = {
  solid: 0x00ff66,
  sensor: 0xffe600,
  body: 0xff8800,
  hitbox: 0xff3344,
  selected: 0xffffff,
  border: 0x00e5ff,
  inner: 0x1670d8,
  links: 0xff5fd2,
  cell: 0xb86bff,
};

/** The lines that a session's `drawn` asks for. */
export interface DebugLines {
  readonly object: Group;
  update(focus: Vec3): void;
  /** Its own share of the renderer's counts since the last call. */
  takeCounts(): { readonly calls: number; readonly geometries: number };
  dispose(): void;
}

export function createDebugLines({ game, navMeshes, drawn }: DevtoolsSession, world: PlayableWorld): DebugLines {
  const { ctx } = world;
  const batches = ["colliders", "navmesh", "view cells"].map((name) => new LineBatch(`devtools ${name}`));
  const [colliders, navMesh, cells] = batches;
  const object = new Group().add(...batches.map((batch) => batch.object));
  const cellsAt = viewCellsOf(game);
  const [point, place, turn] = [new Vector3(), new Vector3(), new Quaternion()];
  let shownCells = "";

  function drawColliders(focus: Vec3): void {
    const selected = drawn.selectedId === null ? null : ctx.scene.entity.get(drawn.selectedId);
    const distanceOf = ({ position }: PlacedCollider): number =>
      point.set(...position).distanceToSquared(place.set(...focus));
    const near = drawn.colliders ? collidersNear(ctx, focus, COLLIDER_METRES) : [];
    const own = selected ? collidersNear(ctx, selected.position, 0.01).filter(({ id }) => id === selected.id) : [];
    const others = near.filter(({ id }) => id !== selected?.id).sort((a, b) => distanceOf(a) - distanceOf(b));
    let left = MAX_POINTS;
    for (const { id, purpose, shape, position, rotation } of [...own, ...others]) {
      if (left <= 0) break;
      const edges = edgesOf(shape);
      left -= edges.length;
      place.set(...position);
      turn.set(...rotation);
      const color = COLORS[id === selected?.id ? "selected" : purpose];
      for (const end of edges) colliders.add(point.copy(end).applyQuaternion(turn).add(place), color);
    }
    colliders.finish();
  }

  function drawNavMeshes(): void {
    for (const lines of drawn.navMesh ? navMeshes : []) {
      for (const part of ["inner", "border", "links"] as const) {
        for (const end of lines[part]) navMesh.add(point.set(...end), COLORS[part]);
      }
    }
    navMesh.finish();
  }

  function drawCells(focus: Vec3): void {
    const seen = drawn.viewCells ? cellsAt(viewerOf(world) ?? focus).filter((cell) => cell.every(Number.isFinite)) : [];
    if (`${seen}` === shownCells) return;
    shownCells = `${seen}`;
    const addEnd = (x: number, z: number): void => cells.add({ x, y: ctx.world.groundHeightAt(x, z), z }, COLORS.cell);
    for (const [minX, minZ, maxX, maxZ] of seen) {
      const along = Array.from(
        { length: 2 * CELL_PIECES },
        (_, end) => (((end + 1) >> 1) * (maxX - minX)) / CELL_PIECES,
      );
      for (const z of [minZ, maxZ]) for (const by of along) addEnd(minX + by, z);
      for (const x of [minX, maxX]) for (const by of along) addEnd(x, minZ + by);
    }
    cells.finish();
  }

  return {
    object,
    update(focus) {
      const isWanted = drawn.colliders || drawn.navMesh || drawn.viewCells || drawn.selectedId !== null;
      if (!isWanted && !batches.some((batch) => batch.object.visible)) return;
      devtools.profile.measure("devtools lines", () => {
        drawColliders(focus);
        if (drawn.navMesh !== navMesh.object.visible) drawNavMeshes();
        drawCells(focus);
      });
    },
    takeCounts() {
      const calls = batches.reduce((sum, batch) => sum + batch.calls, 0);
      for (const batch of batches) batch.calls = 0;
      return { calls, geometries: batches.filter((batch) => batch.isUploaded).length };
    },
    dispose() {
      object.removeFromParent();
      for (const batch of batches) batch.dispose();
    },
  };
}
