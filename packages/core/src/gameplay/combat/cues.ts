import { checkChoice, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EventAudience, GameEvents } from "../../sim/gameEvents.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { EntityStore } from "../../state/entityStore.js";
import { STATE } from "../../state/worldState.js";
import type { GameEventMap } from "./combatEvents.js";

/** A word or number that rises from an entity, or from `position` if that is given. */
export interface FloatTextInput {
  readonly instanceId?: string;
  readonly position?: Vec3;
  readonly text: string;
  /** Picks its style, such as `"damage"` or `"heal"`. Defaults to `"info"`. */
  readonly kind?: string;
  /** `0xRRGGBB`. */
  readonly color?: number;
}

/** An area of ground, in metres. A cone's `angle` is its whole width in radians. */
export type TelegraphShape =
  | { readonly kind: "circle"; readonly radius: number }
  | { readonly kind: "cone"; readonly radius: number; readonly angle: number }
  | { readonly kind: "line"; readonly length: number; readonly width: number };

/** A warning on the ground of where something will strike. */
export interface TelegraphInput {
  readonly at: Vec3;
  readonly shape: TelegraphShape;
  /** The yaw along which a cone or a line reaches from `at`. Defaults to 0. */
  readonly rotationY?: number;
  /** How long it shows. */
  readonly windupMs: number;
  /** `0xRRGGBB`. */
  readonly color?: number;
}

/** A flinch of the entity `to`. It moves nothing. */
export interface HitReactionInput {
  readonly to: string;
  readonly from?: string;
  /** Defaults to 1. */
  readonly strength?: number;
}

/** A short visual effect. `from` and `to` are each an entity's id or a point, and either defaults to the other. */
export interface VfxInput {
  readonly kind: "projectile" | "beam" | "nova" | "glow" | "spark";
  readonly from?: string | Vec3;
  readonly to?: string | Vec3;
  /** `0xRRGGBB`. */
  readonly color?: number;
  readonly radius?: number;
  /** Defaults by kind, to between 200 and 700. */
  readonly durationMs?: number;
}

/** Events for the eye, which change no state and reach only the clients near. One about no entity gives false. */
export interface EntityCues {
  /** @capability Show damage numbers */
  floatText(input: FloatTextInput): boolean;
  /** @capability Warn of an attack on the ground */
  telegraph(input: TelegraphInput): boolean;
  hitReaction(input: HitReactionInput): boolean;
  /**
   * Reaches those near `to`.
   * @capability Show a beam, a burst or a spark
   */
  vfx(input: VfxInput): boolean;
  /** Sets off a trigger of an entity's animation, such as `"attack"`. */
  animate(instanceId: string, event: string): boolean;
}

const VFX_MS = { projectile: 400, beam: 250, nova: 500, glow: 700, spark: 200 };
const SHAPE_FIELDS: Record<string, string[]> = {
  circle: ["radius"],
  cone: ["radius", "angle"],
  line: ["length", "width"],
};

/** Those who can see a point and are sent the entities that the news is about. If one is hidden, only its own player. */
export function audienceAt(
  entities: Pick<EntityStore, "get" | typeof STATE>,
  near: Vec3,
  ...about: unknown[]
): EventAudience {
  const hidden = about.find((id): id is string => typeof id === "string" && entities.get(id)?.hidden === true);
  return hidden === undefined ? { near, ...entities[STATE].filter?.playersWhoSee(about) } : { to: hidden };
}

/** Makes the cues of `ctx.scene.entity`. */
export function createCues(entities: EntityStore, events: GameEvents): EntityCues {
  const pointOf = (where: string | Vec3 | undefined): Vec3 | undefined =>
    typeof where === "string" ? entities.get(where)?.position : checkPosition("a cue", where as Vec3);

  function send(name: keyof GameEventMap, payload: object, near: Vec3 | undefined, ...about: unknown[]): boolean {
    const fields = Object.entries(payload).filter(([, value]) => value !== undefined);
    for (const [key, value] of fields) {
      const label = `${name}: ${key}`;
      if (key === "color") checkNumber(label, value, 0, 0xffffff);
      else if (key === "rotationY") checkNumber(label, value);
      else if (/Ms$|^radius|^strength/.test(key)) checkNumber(label, value, 0);
    }
    if (near) events.emit(name, Object.fromEntries(fields), audienceAt(entities, near, ...about));
    return near !== undefined;
  }

  return {
    floatText(input) {
      checkOptions("floatText", input, ["instanceId", "position", "text", "kind", "color"]);
      checkString("floatText: text", input.text);
      const position = pointOf(input.position ?? input.instanceId);
      return send("entity.floatText", { ...input, position, kind: input.kind ?? "info" }, position, input.instanceId);
    },
    telegraph(input) {
      checkOptions("telegraph", input, ["at", "shape", "rotationY", "windupMs", "color"]);
      const { at, shape, rotationY = 0, windupMs } = input;
      const fields = SHAPE_FIELDS[checkChoice("telegraph: shape.kind", shape?.kind, Object.keys(SHAPE_FIELDS))];
      checkOptions("telegraph: shape", shape, ["kind", ...fields]);
      for (const field of fields) checkNumber(`telegraph: shape.${field}`, shape[field as "kind"], 0);
      checkNumber("telegraph: windupMs", windupMs);
      return send("combat.telegraph", { ...input, rotationY }, checkPosition("a telegraph", at));
    },
    hitReaction(input) {
      checkOptions("hitReaction", input, ["to", "from", "strength"]);
      const { to, from, strength = 1 } = input;
      const position = pointOf(checkString("hitReaction: to", to));
      return send("combat.hitReaction", { instanceId: to, position, from, strength }, position, to);
    },
    vfx(input) {
      checkOptions("vfx", input, ["kind", "from", "to", "color", "radius", "durationMs"]);
      checkChoice<string>("vfx: kind", input.kind, Object.keys(VFX_MS));
      const from = pointOf(input.from ?? input.to);
      const to = pointOf(input.to ?? input.from);
      const durationMs = input.durationMs ?? VFX_MS[input.kind];
      return send("combat.vfx", { ...input, from, to, durationMs }, from && to, input.from, input.to);
    },
    animate(instanceId, event) {
      const position = pointOf(checkString("animate: the id", instanceId));
      checkString("animate: the event", event);
      return send("entity.animation", { instanceId, position, event }, position, instanceId);
    },
  };
}
