import { checkCallback, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { PhysicsConfig } from "../stepWalker.js";
import { CHARACTER_OPTIONS, resolveCharacterConfig } from "./characterConfig.js";
import type { AvatarConfig, CharacterConfig } from "./characterTypes.js";

/** A checked `physics.controller`. */
export interface AvatarBuild {
  readonly config: CharacterConfig;
  readonly crouchSpeed: number;
  readonly pushMass: number;
}

const OWNER = "physics.controller";

/** Gives the function that gives an avatar's build, or without an entity the build of other walkers. */
export function avatarBuilds({ controller = {} }: PhysicsConfig): (entity?: SceneEntity) => AvatarBuild {
  const usual = resolveBuild(typeof controller === "function" ? {} : controller);
  if (typeof controller !== "function") return () => usual;
  checkCallback(OWNER, controller);
  return (entity) => (entity ? resolveBuild(controller(entity)) : usual);
}

function resolveBuild(given: AvatarConfig): AvatarBuild {
  checkOptions(OWNER, given, [...CHARACTER_OPTIONS, "crouchSpeed", "pushMass"]);
  const { crouchSpeed = 0.5, pushMass = 50, ...rest } = given;
  return {
    config: resolveCharacterConfig(OWNER, rest),
    crouchSpeed: checkNumber(`${OWNER}: crouchSpeed`, crouchSpeed, 0),
    pushMass: checkNumber(`${OWNER}: pushMass`, pushMass, 0),
  };
}
