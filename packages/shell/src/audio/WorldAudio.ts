import { useGame, useSettingsStore } from "@jgengine/react";
import { useEffect } from "react";
import { playAudio } from "./playAudio.js";
import type { ResolvedAudio } from "./resolveAudio.js";

/** Makes the provider's world heard while it is mounted. */
export function WorldAudio({ audio }: { readonly audio: ResolvedAudio }): null {
  const world = useGame();
  const settings = useSettingsStore();
  useEffect(() => playAudio(world, audio, settings), [world, audio, settings]);
  return null;
}
