import type { GraphicsProfile, GraphicsTier } from "@jgengine/core/graphics";
import { useGame, useSettingsStore } from "@jgengine/react";
import { useRethrow } from "@jgengine/react/internal";
import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { canvasLens } from "../camera/canvasLens.js";
import type { PlayableGame } from "../defineGame.js";
import { usePlayerControls } from "../input/useControls.js";
import { PostEffects } from "../look/PostEffects.js";
import { deviceTierOf, useGraphics } from "../look/useGraphics.js";
import { CustomContent } from "../models/CustomContent.js";
import { createView, type View } from "./createView.js";

/** Callbacks of lower priority run first, and a negative one leaves the drawing to react-three-fiber. */
const BEFORE_GAME_CONTENT = -1;

/** The scene of the provider's world, with its name tags. */
export function WorldCanvas({ playable }: { readonly playable: PlayableGame }): ReactNode {
  const { camera, environment, postProcessing, WorldOverlay } = playable.presentation;
  const { horizonColor, fog, fogNear, fogFar, fogDensity, shadows } = environment;
  const [tagContainer, setTagContainer] = useState<HTMLElement | null>(null);
  const [deviceTier, setDeviceTier] = useState<GraphicsTier>();
  const graphics = useGraphics(playable, deviceTier ?? "low");
  const lens = useMemo(() => canvasLens(camera, fogFar), [camera, fogFar]);
  return (
    <>
      <Canvas
        flat
        shadows={shadows && "percentage"}
        dpr={[0, graphics.renderScale]}
        onCreated={({ gl }) => setDeviceTier(deviceTierOf(gl))}
        {...lens}
      >
        {fog === "linear" && <fog attach="fog" args={[horizonColor, fogNear, fogFar]} />}
        {fog === "exponential" && <fogExp2 attach="fog" args={[horizonColor, fogDensity]} />}
        {tagContainer && deviceTier && (
          <WorldView playable={playable} graphics={graphics} tagContainer={tagContainer} />
        )}
        <CustomContent />
        {WorldOverlay && <WorldOverlay />}
        {postProcessing && deviceTier && <PostEffects post={postProcessing} stages={graphics.postStages} />}
      </Canvas>
      <div className="jg-tags" ref={setTagContainer} />
    </>
  );
}

interface WorldViewProps {
  readonly playable: PlayableGame;
  readonly graphics: GraphicsProfile;
  readonly tagContainer: HTMLElement;
}

function WorldView({ playable, graphics, tagContainer }: WorldViewProps): null {
  const world = useGame();
  const controls = usePlayerControls();
  const settings = useSettingsStore();
  const scene = useThree((state) => state.scene);
  const camera = useThree((state) => state.camera);
  const renderer = useThree((state) => state.gl);
  const canvas = useThree((state) => state.gl.domElement);
  const view = useRef<View>(null);
  const rethrow = useRethrow();

  useEffect(() => {
    view.current = createView({ playable, world, controls, settings, renderer, scene, camera, canvas, tagContainer });
    canvas.toggleAttribute("data-ready", true);
    return () => {
      canvas.toggleAttribute("data-ready", false);
      view.current?.dispose();
      view.current = null;
    };
  }, [playable, world, controls, settings, renderer, scene, camera, canvas, tagContainer]);

  useFrame(({ size }, seconds) => {
    try {
      view.current?.update(seconds, size, graphics);
    } catch (error) {
      rethrow(error);
    }
  }, BEFORE_GAME_CONTENT);
  return null;
}
