// How a presence-only world tells of its player's body, and reads the others'.

import { isPlainObject } from "../../../codec/plainValue.js";
import type { SceneEntity } from "../../../state/sceneTypes.js";
import { MAX_TAG_LENGTH, MAX_TAGS, type PlayerPose, type PresencePoseRow, type WsAppearance } from "./playerPose.js";

const KIND = "$kind";
const HIDDEN = "$hidden";

/** A body as a pose, with its kind and what fits of its `meta`. One that is hidden or gone stays where `last` was. */
export function poseOfBody(body: SceneEntity | null, last: PlayerPose | undefined): PlayerPose | undefined {
  if (!body || body.hidden) return last && { ...last, appearance: { [HIDDEN]: true } };
  const [x, y, z] = body.position;
  const tags = Object.entries(isPlainObject(body.meta) ? body.meta : {})
    .filter(fitsTag)
    .slice(0, MAX_TAGS - 1);
  const appearance = { ...Object.fromEntries(tags), [KIND]: body.name.slice(0, MAX_TAG_LENGTH) } as WsAppearance;
  return { x, y, z, rotationY: body.rotationY, rotationPitch: body.rotationX, appearance };
}

/** The other way round. Null for a hidden body. */
export function bodyOfRow({
  userId,
  position,
  rotationY,
  rotationPitch,
  appearance = {},
}: PresencePoseRow): SceneEntity | null {
  const { [KIND]: kind = "player", [HIDDEN]: isHidden, ...meta } = appearance;
  if (isHidden) return null;
  return {
    id: userId,
    name: String(kind),
    position: [position.x, position.y, position.z],
    rotationX: rotationPitch,
    rotationY,
    rotationZ: 0,
    velocity: [0, 0, 0],
    role: "player",
    movement: {},
    hidden: false,
    meta,
  };
}

function fitsTag([name, tag]: [string, unknown]): boolean {
  const isShort = (text: unknown): boolean => String(text).length <= MAX_TAG_LENGTH;
  return typeof tag !== "object" && isShort(tag) && isShort(name) && name !== HIDDEN;
}
