import { checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import { quatAbout, rotate } from "../../math/quat.js";
import { wrapAngle } from "../../math/scalar.js";
import { add, distanceBetween, lengthOf, subtract, UP, type Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { PartContext } from "../partContext.js";

/** A place on a piece where another can join it. */
export interface BuildSocket {
  readonly type: string;
  /** From the piece's own position, before it is turned. */
  readonly position: Vec3;
  /** The yaw that it faces. Joined sockets face each other. Defaults to 0. */
  readonly facing?: number;
  /** The types that it joins. Both must accept each other. Defaults to its own type. */
  readonly accepts?: readonly string[];
}

/** Where a piece goes to join another. */
export interface BuildSnap {
  readonly position: Vec3;
  readonly rotationY: number;
  /** The instance id of the piece that it joins. */
  readonly target: string;
}

/** The sockets of a game's pieces. It reads a world's placed objects, and keeps no state. */
export interface BuildSocketCatalog {
  /** A placed piece's sockets, with their positions and facings in the world. */
  socketsOf(piece: SceneObject): Required<BuildSocket>[];
  /**
   * The free place nearest to `near`, within `radius` metres (2 by default), where a new piece would join a placed one.
   * It is null if there is none, or `catalogId` has no sockets. Show it as a preview, and ask again in the command.
   */
  snap(ctx: PartContext, catalogId: string, near: Vec3, radius?: number): BuildSnap | null;
  /** The instance ids of the pieces that one is joined to, in order. */
  connections(ctx: PartContext, instanceId: string): string[];
}

/** Metres and radians within which two sockets meet. It allows for a mirror's rounding. */
const TOLERANCE = 0.05;

/**
 * Checks the sockets of each catalog id.
 * @capability Snap building pieces together
 */
export function createBuildSocketCatalog(pieces: Readonly<Record<string, readonly BuildSocket[]>>): BuildSocketCatalog {
  const catalog = freezeValue(pieces, "Build sockets");
  const span = checkSockets(catalog) + TOLERANCE;

  const socketsOf = (piece: Pick<SceneObject, "catalogId" | "position" | "rotationY">): Required<BuildSocket>[] =>
    (getOwn(catalog, piece.catalogId) ?? []).map(({ type, position, facing = 0, accepts = [type] }) => ({
      type,
      accepts,
      position: add(piece.position, rotate(quatAbout(UP, piece.rotationY), position)),
      facing: wrapAngle(piece.rotationY + facing),
    }));

  function socketsAround({ scene }: PartContext, centre: Vec3, radius: number): PlacedSocket[] {
    const corner: Vec3 = [radius + span, radius + span, radius + span];
    return scene.object
      .inBox(subtract(centre, corner), add(centre, corner))
      .flatMap((piece) => socketsOf(piece).map((socket) => ({ ...socket, owner: piece.instanceId })));
  }

  function snap(ctx: PartContext, catalogId: string, near: Vec3, radius = 2): BuildSnap | null {
    checkPosition("a piece to snap", near);
    let least = checkNumber("The radius of a snap", radius, 0);
    let best: BuildSnap | null = null;
    const placed = socketsAround(ctx, near, radius + span);
    const own = socketsOf({ catalogId, position: [0, 0, 0], rotationY: 0 });
    for (const theirs of placed) {
      for (const ours of own.filter((socket) => fits(socket, theirs))) {
        const rotationY = wrapAngle(theirs.facing + Math.PI - ours.facing);
        const position = subtract(theirs.position, rotate(quatAbout(UP, rotationY), ours.position));
        const distance = distanceBetween(position, near);
        // Of places that are as near as each other, the first stands, whatever rounding says.
        if (distance > least - (best ? 1e-9 : 0) || placed.some((other) => joins(other, theirs))) continue;
        [least, best] = [distance, { position, rotationY, target: theirs.owner }];
      }
    }
    return best;
  }

  return {
    socketsOf,
    snap,
    connections(ctx, instanceId) {
      const piece = ctx.scene.object.get(instanceId);
      const placed = piece ? socketsAround(ctx, piece.position, span) : [];
      const own = placed.filter(({ owner }) => owner === instanceId);
      return [...new Set(placed.filter((other) => own.some((ours) => joins(ours, other))).map(({ owner }) => owner))];
    },
  };
}

type PlacedSocket = Required<BuildSocket> & { readonly owner: string };

function fits(a: Required<BuildSocket>, b: Required<BuildSocket>): boolean {
  return a.accepts.includes(b.type) && b.accepts.includes(a.type);
}

function joins(a: PlacedSocket, b: PlacedSocket): boolean {
  if (a.owner === b.owner || distanceBetween(a.position, b.position) > TOLERANCE) return false;
  return fits(a, b) && Math.abs(wrapAngle(a.facing - b.facing + Math.PI)) < TOLERANCE;
}

/** Gives the furthest that any socket is from its piece's position. */
function checkSockets(catalog: Readonly<Record<string, readonly BuildSocket[]>>): number {
  const types = Object.values(catalog).flatMap((sockets) => [sockets].flat().map((socket) => socket?.type));
  const lengths = Object.entries(catalog).flatMap(([id, sockets]) =>
    checkList(`Build sockets: ${id}`, sockets).map((socket, index) => {
      const path = `Build sockets: ${id}[${index}]`;
      checkOptions(path, socket, ["type", "position", "facing", "accepts"]);
      checkString(`${path}.type`, socket.type);
      checkNumber(`${path}.facing`, socket.facing ?? 0);
      const unknown = checkList(`${path}.accepts`, socket.accepts ?? []).find((type) => !types.includes(type));
      if (unknown !== undefined) throw new RangeError(`${path}.accepts has "${unknown}", which no socket is.`);
      return lengthOf(checkPosition(path, socket.position));
    }),
  );
  return Math.max(0, ...lengths);
}
