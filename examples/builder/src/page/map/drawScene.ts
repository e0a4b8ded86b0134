import type { TerritoryCell, TerritoryView } from "@jgengine/core/world/territory";
import { BUILDINGS, type Kind } from "../../rules/catalog.js";
import { deedOf, land, REACH } from "../../rules/sites.js";
import { groundAt, scatter } from "../../rules/terrain.js";
import type { Preview } from "../preview.js";
import { settlerOf } from "../settlers.js";
import { drawMotion } from "./buildingArt.js";
import { type Camera, visibleCells } from "./camera.js";
import { DEEP_SEA, drawGround } from "./drawGround.js";
import { VARIANTS } from "./natureArt.js";
import { Painter, project } from "./painter.js";
import { buildingSprite, natureSprite, stamp } from "./sprites.js";

/** Text that floats up from a cell. */
export interface Popup extends TerritoryCell {
  readonly text: string;
  readonly atMs: number;
}

export interface Scene {
  readonly camera: Camera;
  readonly chunks: TerritoryView["chunks"];
  readonly cursor: TerritoryCell | null;
  readonly preview: Preview | null;
  readonly popup: Popup | null;
  /** The player's own. */
  readonly color: string;
}

const POPUP_MS = 1400;

/** Gives a function that draws a frame. The still picture is kept, and drawn again only when the view or land changes. */
export function createSceneDrawer(canvas: HTMLCanvasElement): (scene: Scene, nowMs: number) => void {
  const still = document.createElement("canvas");
  let last: Scene | undefined;
  let movers: { kind: Kind; x: number; z: number }[] = [];

  return (scene, nowMs) => {
    const { camera, chunks, cursor, preview, popup } = scene;
    if (camera.width === 0 || camera.height === 0) return;
    if (last?.camera !== camera || last.chunks !== chunks) {
      const paint = begin(still, camera);
      const cells = visibleCells(camera);
      drawGround(paint, cells, scene);
      movers = cells.flatMap((cell) => drawStanding(paint, cell, scene));
    }
    last = scene;
    const paint = begin(canvas, camera, still);
    for (const { kind, x, z } of movers) drawMotion(paint, kind, x, z, nowMs / 1000);
    if (preview) drawPreview(paint, preview, scene.color);
    else if (cursor) paint.outline("#ffffff", 2.2, cursor.x, cursor.z, 1);
    const age = popup ? Math.abs(nowMs - popup.atMs) / POPUP_MS : 1;
    if (popup && age < 1) {
      paint.pen.globalAlpha = Math.min(1, 3 * (1 - age));
      paint.label(popup.text, "#ffe27a", [popup.x + 0.5, 1.2 + age, popup.z + 0.5], 16);
      paint.pen.globalAlpha = 1;
    }
  };
}

/** Fills a canvas with the sea or a backdrop, and aims it as the camera is. */
function begin(canvas: HTMLCanvasElement, camera: Camera, backdrop?: HTMLCanvasElement): Painter {
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  pen.resetTransform();
  pen.fillStyle = DEEP_SEA;
  if (backdrop) pen.drawImage(backdrop, 0, 0);
  else pen.fillRect(0, 0, width, height);
  const scale = camera.zoom * devicePixelRatio;
  const [left, top] = project([camera.x, 0, camera.z]);
  pen.setTransform(scale, 0, 0, scale, width / 2 - left * scale, height / 2 - top * scale);
  return new Painter(pen);
}

/** Draws what stands on a cell, and gives the building if it drew one. */
function drawStanding(paint: Painter, cell: TerritoryCell, scene: Scene): { kind: Kind; x: number; z: number }[] {
  const footprint = land.claimAt(scene, cell)?.occupiedBy;
  if (!footprint) {
    const [ground, variant] = [groundAt(cell), Math.floor(scatter(cell.x, cell.z, 8) * VARIANTS)];
    const isBare = ground === "water" || ground === "sand" || (ground === "grass" && variant >= 4);
    if (!isBare) stamp(paint, natureSprite(ground, variant), cell.x + 0.5, cell.z + 0.5);
    return [];
  }
  // A wide building is drawn with its rightmost cell, which is level with its middle.
  const building = cell.x === footprint.x + footprint.width - 1 && cell.z === footprint.z && land.objectAt(scene, cell);
  if (!building) return [];
  const [kind, [x, , z]] = [building.catalogId as Kind, building.position];
  stamp(paint, buildingSprite(kind, settlerOf(deedOf(building).builderId).color), x, z);
  return [{ kind, x, z }];
}

function drawPreview(paint: Painter, { footprint, kind, appraisal, refusal }: Preview, color: string): void {
  const { x, z, width: side } = footprint;
  paint.tile(refusal ? "#ff4d4d80" : "#ffffff80", x, z, side);
  paint.outline(refusal ? "#d92f2f" : "#ffffff", 2, x, z, side);
  if (!kind || !appraisal) return;
  paint.tile("#ffffff24", x - REACH, z - REACH, side + 2 * REACH);
  paint.outline("#ffffffb0", 1.2, x - REACH, z - REACH, side + 2 * REACH);
  paint.pen.globalAlpha = refusal ? 0.55 : 0.9;
  stamp(paint, buildingSprite(kind, color), x + side / 2, z + side / 2);
  drawMotion(paint, kind, x + side / 2, z + side / 2, 0);
  paint.pen.globalAlpha = 1;
  for (const { amount, ...cell } of appraisal.bonuses) {
    const [text, ink] = amount > 0 ? [`+${amount}`, "#e9ffc9"] : [`−${-amount}`, "#ffb3a8"];
    paint.label(text, ink, [cell.x + 0.5, 0.3, cell.z + 0.5], 10);
  }
  const lift = BUILDINGS[kind].side + 0.4;
  paint.label(`${appraisal.income} a minute`, "#ffe27a", [x + side / 2, lift, z + side / 2], 13);
}
