import type { EditorDocument } from "@jgengine/core/scene";
import type { EnvironmentConfig } from "../render/environmentConfig.js";
import { checkLight, type LightsConfig } from "./lightsConfig.js";

/** A game's `environment` with its document's. The document's `sky` is a part of the world already. */
export function withSceneEnvironment(
  config: EnvironmentConfig | undefined,
  document: EditorDocument | undefined,
): EnvironmentConfig | undefined {
  if (!document?.environment) return config;
  const { sky: _, ...authored } = document.environment;
  const clash = Object.keys(authored).find((key) => config?.[key as keyof EnvironmentConfig] !== undefined);
  if (clash) throw new TypeError(`The scene and the game both set environment.${clash}. Leave out one of the two.`);
  return { ...config, ...(authored as EnvironmentConfig) };
}

/** A game's checked `lights` with its document's, which share its budget. */
export function withSceneLights(
  lights: Required<LightsConfig>,
  document: EditorDocument | undefined,
): Required<LightsConfig> {
  const authored = (document?.lights ?? []).map(({ id, label, parent, locked, hidden, meta, ...light }) => {
    checkLight(`The scene's light ${JSON.stringify(id)}`, light);
    return light;
  });
  return { ...lights, world: [...lights.world, ...authored] };
}
