import type { PlayableGame } from "@jgengine/shell";
import type { ComponentType, ReactNode } from "react";

/** The same game, with one more component in its canvas. */
export function withOverlay(playable: PlayableGame, Added: ComponentType): PlayableGame {
  const { WorldOverlay: Own } = playable.presentation;
  const WorldOverlay = (): ReactNode => (
    <>
      {Own && <Own />}
      <Added />
    </>
  );
  return { ...playable, presentation: { ...playable.presentation, WorldOverlay } };
}
