import type { EditorDocument } from "@jgengine/core/scene";
import { type EnvironmentConfig, SKY_FIELDS } from "../render/environmentConfig.js";
import { checkLight, type LightsConfig } from "./lightsConfig.js";

const FOG_FIELDS = ["fog", "fogNear", "fogDensity"];

/**
 * A game's `environment` under its document's. A document's fog or `sky` also puts aside those of the game's fields that
 * could contradict it. The `sky` itself is a part of the world already.
 */
export function withSceneEnvironment(
  config: EnvironmentConfig | undefined,
  document: EditorDocument | undefined,
): EnvironmentConfig | undefined {
  if (!document?.environment) return config;
  const { sky, ...authored } = document.environment;
  const hasFog = Object.keys(authored).some((key) => key.startsWith("fog"));
  const aside = [...(sky ? SKY_FIELDS : []), ...(hasFog ? FOG_FIELDS : [])];
  const kept = Object.entries(config ?? {}).filter(([key]) => !aside.includes(key));
  return { ...Object.fromEntries(kept), ...(authored as EnvironmentConfig) };
}

/** A game's checked `lights` with its document's, which share its budget. */
export function withSceneLights(
  lights: Required<LightsConfig>,
  document: Pick<EditorDocument, "lights"> | undefined,
): Required<LightsConfig> {
  const authored = (document?.lights ?? []).map(({ id, label, parent, locked, hidden, meta, ...light }) => {
    checkLight(`The scene's light ${JSON.stringify(id)}`, light);
    return light;
  });
  return { ...lights, world: [...lights.world, ...authored] };
}
