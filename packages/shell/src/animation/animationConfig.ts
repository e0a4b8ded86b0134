import type { GameContext, Vec3 } from "@jgengine/core";
import {
  type AnimEvent,
  type AnimGraph,
  defineAnimGraph,
  type LocomotionOptions,
  locomotionGraph,
} from "@jgengine/core/anim/animGraph";
import { checkList, checkNumber, checkOptions, checkString } from "@jgengine/core/internal";
import { checkFunction } from "../checks.js";

/** The bones of one leg, each below the last. */
export interface LegBones {
  readonly thigh: string;
  readonly shin: string;
  readonly foot: string;
}

/** How feet find the ground. */
export interface FootIkConfig {
  /** Defaults to each bone that is named as a foot, with the two above it. */
  readonly legs?: readonly LegBones[];
  /** The most metres that a foot is raised or lowered. Defaults to 0.4. */
  readonly reach?: number;
}

/** How a head follows something. */
export interface LookAtConfig {
  readonly bone: string;
  /** The most radians that it turns. Defaults to 1. */
  readonly maxAngle?: number;
  /** A point, an entity's id or null, asked for each pose. By default it is the player, within 6 m. */
  target?(ctx: GameContext, id: string): Vec3 | string | null;
}

/** How a model moves. Give one of `graph`, `clip` and `states`, or none to have clips picked by their names. */
export interface ModelAnimationConfig {
  /** @capability Animate a model with a graph */
  readonly graph?: AnimGraph;
  /** One clip, looped. */
  readonly clip?: string;
  /** As for `locomotionGraph`. The speeds default to those at which the clips' feet cover the ground. */
  readonly states?: Omit<LocomotionOptions, "oneShots" | "events">;
  /** Clips by trigger, beside `states` or over those that are picked. */
  readonly oneShots?: LocomotionOptions["oneShots"];
  /** Clip events, for all but a `graph`, which has its own. */
  readonly events?: readonly AnimEvent[];
  /** Metres per second that clips cover, in place of what is measured at their feet. */
  readonly clipSpeeds?: Readonly<Record<string, number>>;
  /** The bone that carries root motion. Defaults to the topmost. */
  readonly rootBone?: string;
  /** @capability Plant a character's feet on slopes and steps */
  readonly footIk?: boolean | FootIkConfig;
  /** @capability Have a character look at the player */
  readonly lookAt?: LookAtConfig;
  /** Metres from the camera beyond which it is posed less often, and without IK. Defaults to 30. */
  readonly detailDistance?: number;
}

const SOURCES = ["graph", "clip", "states"] as const;
const KEYS = [...SOURCES, "oneShots", "events", "clipSpeeds", "rootBone", "footIk", "lookAt", "detailDistance"];
const JOINTS = ["thigh", "shin", "foot"] as const;

/** Checks all that can be known without the file. */
export function checkAnimation(name: string, config: ModelAnimationConfig | false | undefined): void {
  if (config === false || config === undefined) return;
  checkOptions(name, config, KEYS);
  const { graph, clip, states, oneShots, events, clipSpeeds = {}, footIk = false, lookAt } = config;
  const [source, rival] = SOURCES.filter((key) => config[key] !== undefined);
  const unused = rival ?? (source && !states && oneShots ? "oneShots" : graph && events ? "events" : undefined);
  if (unused) throw new TypeError(`${name} takes ${source} or ${unused}, not both.`);
  if (graph !== undefined) defineAnimGraph(graph, `${name}.graph`);
  checkString(`${name}.clip`, clip ?? "");
  for (const [key, shot] of Object.entries(oneShots ?? {})) checkString(`${name}.oneShots.${key}`, shot);
  if (states !== undefined) {
    checkOptions(`${name}.states`, states, ["idle", "walk", "run", "air", "walkSpeed", "runSpeed", "fadeSec"]);
    locomotionGraph({ walkSpeed: 0.001, ...states, oneShots }, `${name}.states`);
  }
  for (const [index, event] of checkList(`${name}.events`, events ?? []).entries()) {
    const path = `${name}.events[${index}]`;
    checkOptions(path, event, ["clip", "atSec", "name"]);
    for (const key of ["clip", "name"] as const) checkString(`${path}.${key}`, event[key]);
    checkNumber(`${path}.atSec`, event.atSec, 0);
  }
  for (const [key, speed] of Object.entries(clipSpeeds)) checkNumber(`${name}.clipSpeeds.${key}`, speed, 0);
  checkString(`${name}.rootBone`, config.rootBone ?? "");
  checkNumber(`${name}.detailDistance`, config.detailDistance ?? 0, 0);
  if (typeof footIk !== "boolean") checkFootIk(`${name}.footIk`, footIk);
  if (lookAt === undefined) return;
  checkOptions(`${name}.lookAt`, lookAt, ["bone", "maxAngle", "target"]);
  checkString(`${name}.lookAt.bone`, lookAt.bone);
  checkNumber(`${name}.lookAt.maxAngle`, lookAt.maxAngle ?? 0, 0, Math.PI);
  checkFunction(`${name}.lookAt.target`, lookAt.target);
}

function checkFootIk(name: string, config: FootIkConfig): void {
  checkOptions(name, config, ["legs", "reach"]);
  checkNumber(`${name}.reach`, config.reach ?? 0, 0);
  if (config.legs === undefined) return;
  for (const [index, leg] of checkList(`${name}.legs`, config.legs, 1).entries()) {
    checkOptions(`${name}.legs[${index}]`, leg, JOINTS);
    for (const joint of JOINTS) checkString(`${name}.legs[${index}].${joint}`, leg[joint]);
  }
}
