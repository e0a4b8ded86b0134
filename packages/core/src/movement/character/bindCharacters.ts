// Walking only asks questions, so that clients can predict it. What an avatar does to the world, it does on the host,
// just before bodies are stepped: it gets a body of its own, and pushes what it walked into.

import { valuesEqual } from "../../codec/plainValue.js";
import { dot, normalize, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { EntityBody } from "../../state/sceneTypes.js";
import type { WorldState } from "../../state/worldState.js";
import { ownHandles, targetNamed } from "../bodies/physicsTargets.js";
import type { GameContextPhysics } from "../bodies/physicsTypes.js";
import type { WalkRules } from "../stepWalker.js";
import { type AvatarBuild, avatarBuilds } from "./avatarBuild.js";
import { Capsule, SKIN } from "./capsule.js";
import { CHARACTER_LAYER, resolveCharacterConfig } from "./characterConfig.js";
import type { CharacterConfig, Stance } from "./characterTypes.js";
import { carry, platformUnder } from "./platforms.js";
import { settle } from "./slideCapsule.js";
import { slideInWorld, walkAvatar } from "./walkInWorld.js";

/** What a world's step calls, in its transaction. */
export interface WorldCharacters {
  beforeBodies(): void;
  /** Keeps riders on the platforms that have moved since they walked. */
  afterTick(): void;
}

/** An avatar's walk in this step. */
interface Walked {
  readonly build: AvatarBuild;
  readonly crouching: boolean;
  /** By entity: the way that it was pressed, and the speed in m/s. */
  readonly pressed: Map<string, readonly [way: Vec3, speed: number]>;
}

/** Has a world's avatars and other walkers move by a character controller. */
export function bindCharacters(state: WorldState, rules: WalkRules, physics: GameContextPhysics): WorldCharacters {
  const { queries } = physics;
  const { entities, journal } = state;
  const buildOf = avatarBuilds(rules.physics);
  const walked = new Map<string, Walked>();

  rules.walk = (entity, walker, input, dt, walkSpeed) => {
    const build = buildOf(entity);
    const pressed: Walked["pressed"] = new Map();
    const onBlocked = ({ body, normal }: { body: number; normal: Vec3 }, velocity: Vec3): void => {
      const { kind, id } = targetNamed(queries.idOf(body));
      const way = normalize([-normal[0], 0, -normal[2]]);
      if (kind === "entity") pressed.set(id, [way, dot(velocity, way)]);
    };
    const after = walkAvatar(
      rules,
      queries,
      { build, pose: entity.movement.pose, exclude: ownHandles(queries, entity.id), onBlocked },
      walker,
      input,
      dt,
      walkSpeed,
    );
    walked.set(entity.id, { build, crouching: after.stance?.crouching ?? false, pressed });
    return after;
  };

  rules.slide = (from, stepX, stepZ, radius, stepHeight) => {
    let { config } = buildOf();
    if (radius !== undefined || stepHeight !== undefined) {
      const own = { radius: radius ?? config.radius, stepHeight: stepHeight ?? config.stepHeight };
      const height = Math.max(config.height, 2 * own.radius);
      config = resolveCharacterConfig("A walker", { ...config, ...own, height, crouchHeight: height });
    }
    return slideInWorld(rules.world, queries, config, from, [stepX, 0, stepZ]);
  };

  // Its capsule tells, as a client is sent that of every avatar, and the stance of its own alone.
  rules.heightShare = (id) => {
    const slot = entities.slots.get(id) as number;
    const body = entities.traits[slot]?.body;
    if (body?.layers !== CHARACTER_LAYER || !body.offset) return 1;
    return Math.min(1, (2 * body.offset[1]) / buildOf(entities.view(slot)).config.height);
  };

  function touchWorld(id: string, { build, crouching, pressed }: Walked): void {
    const has = physics.properties(id);
    const wanted = bodyOf(build.config, crouching);
    // A body that the game gave it is left as it is.
    if (!has || (has.layers === CHARACTER_LAYER && !valuesEqual(has.shape, wanted.shape))) physics.addBody(id, wanted);
    for (const [other, [way, speed]] of pressed) {
      const body = physics.properties(other);
      if (body?.kind !== "dynamic" || body.mass > build.pushMass) continue;
      const lacking = speed - dot(physics.body(other)?.velocity ?? ZERO, way);
      if (lacking > 0) physics.applyImpulse(other, scale(way, lacking * body.mass));
    }
  }

  function carryRiders(): void {
    const rows = state.table<{ readonly stance?: Stance }>({ name: "motion", visibility: "owner" });
    for (const [userId, row] of rows.entries()) {
      const id = state.bodyOf(userId);
      const [slot, config] = [entities.slots.get(id), walked.get(id)?.build.config];
      const { stance } = row;
      if (!stance?.platform || slot === undefined || !config) continue;
      const height = stance.crouching ? config.crouchHeight : config.height;
      const capsule = new Capsule(queries, config, height, { mask: config.mask, exclude: ownHandles(queries, id) });
      const { position, rotationY } = entities.view(slot);
      const feet = carry(queries, capsule, position, stance.platform);
      const carried = subtract(feet, position);
      const platform =
        !valuesEqual(carried, ZERO) && platformUnder(queries, capsule, { ...settle(capsule, feet, 0), position: feet });
      if (!platform) continue;
      entities.setPose(slot, ...feet, rotationY);
      rows.set(userId, { ...row, stance: { ...stance, platform: { ...platform, carried } } });
    }
  }

  return {
    beforeBodies() {
      for (const [id, walk] of walked) journal.attempt("movement", () => touchWorld(id, walk));
    },
    afterTick() {
      if (walked.size > 0) journal.attempt("movement", carryRiders);
      walked.clear();
    },
  };
}

/** It is as narrow as what is swept, so that it never shoves what the avatar only stands beside. */
function bodyOf({ radius, height, crouchHeight }: CharacterConfig, crouching: boolean): EntityBody {
  const half = (crouching ? crouchHeight : height) / 2;
  const shape = { kind: "capsule", radius: radius - SKIN, halfHeight: half - radius } as const;
  return { kind: "kinematic", shape, offset: [0, half, 0], layers: CHARACTER_LAYER };
}
