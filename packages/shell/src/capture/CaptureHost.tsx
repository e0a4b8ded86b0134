// `jgengine shoot` builds a game's page with this module in the place of `GameHost.js`. Nothing imports it, so no other
// build holds it.

import type { GraphicsTier } from "@jgengine/core/graphics";
import { useGame } from "@jgengine/react";
import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import type { PlayableGame } from "../defineGame.js";
import { type GameHostProps, GameHost as RealGameHost } from "../GameHost.js";
import { usePlayerControls } from "../input/useControls.js";
import { type CaptureSubject, createCapture } from "./createCapture.js";

let mounted: CaptureSubject | undefined;
Object.assign(window, { jgengineCapture: createCapture(() => mounted) });
const tier = (window as { jgengineCaptureTier?: GraphicsTier }).jgengineCaptureTier ?? "high";

/** Plays the game solo, whatever host the page names, on one graphics tier, and offers it to the capture. */
export function GameHost({ playable }: GameHostProps): ReactNode {
  return <RealGameHost playable={useMemo(() => forCapture(playable), [playable])} />;
}

function forCapture(playable: PlayableGame): PlayableGame {
  const { game, presentation, hasScene } = playable;
  const { capture: config, graphics } = presentation;
  const slot = hasScene ? "WorldOverlay" : "GameUI";
  const [Own, Offer] = [presentation[slot], hasScene ? OfferScene : OfferWorld];
  const Both = (): ReactNode => (
    <>
      {Own && <Own />}
      <Offer config={config} />
    </>
  );
  const oneTier = { low: graphics[tier], medium: graphics[tier], high: graphics[tier] };
  return {
    ...playable,
    game: { ...game, multiplayer: undefined },
    presentation: { ...presentation, graphics: oneTier, [slot]: Both },
  };
}

function OfferScene({ config }: Pick<CaptureSubject, "config">): ReactNode {
  const [gl, scene] = [useThree((state) => state.gl), useThree((state) => state.scene)];
  return <OfferWorld config={config} three={useMemo(() => ({ gl, scene }), [gl, scene])} />;
}

function OfferWorld({ config, three }: Pick<CaptureSubject, "config" | "three">): null {
  const world = useGame();
  const { rig } = usePlayerControls();
  useEffect(() => {
    mounted = { config, world, rig, three };
  }, [config, world, rig, three]);
  return null;
}
