import type { Kind } from "../../rules/catalog.js";
import type { Ground } from "../../rules/terrain.js";
import { BUILDING_ART } from "./buildingArt.js";
import { drawNature } from "./natureArt.js";
import { Painter, project } from "./painter.js";

/** A picture about the middle of its base, and the room that it has around that point. */
export interface Sprite {
  readonly canvas: HTMLCanvasElement;
  readonly aside: number;
  readonly above: number;
  readonly below: number;
}

const SHARPNESS = 3;
/** Bounded by the kinds, variants and players' colours that there are. */
const drawn = new Map<string, Sprite>();

export function buildingSprite(kind: Kind, color: string): Sprite {
  return sprite(`${kind} ${color}`, { aside: 68, above: 96, below: 36 }, (paint) => BUILDING_ART[kind](paint, color));
}

export function natureSprite(ground: Ground, variant: number): Sprite {
  return sprite(`${ground} ${variant}`, { aside: 34, above: 52, below: 18 }, (paint) =>
    drawNature(paint, ground, variant),
  );
}

export function stamp({ pen }: Painter, { canvas, aside, above, below }: Sprite, x: number, z: number): void {
  const [left, top] = project([x, 0, z]);
  pen.drawImage(canvas, left - aside, top - above, 2 * aside, above + below);
}

function sprite(key: string, room: Omit<Sprite, "canvas">, draw: (paint: Painter) => void): Sprite {
  const known = drawn.get(key);
  if (known) return known;
  const canvas = document.createElement("canvas");
  canvas.width = 2 * room.aside * SHARPNESS;
  canvas.height = (room.above + room.below) * SHARPNESS;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(SHARPNESS, SHARPNESS);
  pen.translate(room.aside, room.above);
  draw(new Painter(pen));
  const made = { canvas, ...room };
  drawn.set(key, made);
  return made;
}
