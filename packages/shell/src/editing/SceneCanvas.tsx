import type { PlayableWorld } from "@jgengine/core";
import type { GraphicsProfile, GraphicsTier } from "@jgengine/core/graphics";
import { GameProvider, SettingsProvider } from "@jgengine/react";
import { useRethrow } from "@jgengine/react/internal";
import { Canvas, useFrame, useStore } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { PerspectiveCamera } from "three";
import type { PlayableGame } from "../defineGame.js";
import { settingsOfferOf } from "../hud/settingsOfferOf.js";
import { PostEffects } from "../look/PostEffects.js";
import { deviceTierOf, useGraphics } from "../look/useGraphics.js";
import { AssetCatalogContext } from "../models/assetCatalogContext.js";
import { CustomContent } from "../models/CustomContent.js";
import { MAX_FRAME_SECONDS } from "../render/createView.js";
import { createSceneView, type SceneView } from "./createSceneView.js";

/** What works a `SceneView`. */
export interface SceneDriver {
  /** Runs before each frame is drawn. It moves the camera, and calls the view's `update`. */
  update(seconds: number, graphics: GraphicsProfile): void;
  dispose(): void;
}

/** What `SceneCanvas` takes. A change to any of the first three starts it again. */
export interface SceneCanvasProps {
  readonly playable: PlayableGame;
  /** Its entities are drawn, and custom content reads it. It is not advanced. */
  readonly world: PlayableWorld;
  readonly drive: (view: SceneView) => SceneDriver;
  /** Draws no frames. */
  readonly paused?: boolean;
}

const LENS = { fov: 50, near: 0.1 };

/**
 * A canvas with a game's drawing, for a tool that has its own camera and says what stands where. `@jgengine/editor` is one.
 */
export function SceneCanvas(props: SceneCanvasProps): ReactNode {
  const { playable, world } = props;
  const offer = useMemo(() => settingsOfferOf(playable), [playable]);
  return (
    <GameProvider world={world}>
      <SettingsProvider game={playable.game.name} offer={offer}>
        <AssetCatalogContext value={playable.game.assets}>
          <TieredCanvas {...props} />
        </AssetCatalogContext>
      </SettingsProvider>
    </GameProvider>
  );
}

function TieredCanvas(props: SceneCanvasProps): ReactNode {
  const [tier, setTier] = useState<GraphicsTier>();
  const graphics = useGraphics(props.playable, tier ?? "low");
  const post = props.playable.presentation.postProcessing;
  return (
    <Canvas
      flat
      shadows="percentage"
      camera={LENS}
      dpr={[0, graphics.renderScale]}
      frameloop={props.paused ? "never" : "always"}
      onCreated={({ gl }) => setTier(deviceTierOf(gl))}
    >
      {tier && <Driven {...props} graphics={graphics} />}
      <CustomContent />
      {post && tier && <PostEffects post={post} stages={graphics.postStages} />}
    </Canvas>
  );
}

function Driven({ playable, world, drive, graphics }: SceneCanvasProps & { readonly graphics: GraphicsProfile }): null {
  const root = useStore();
  const driver = useRef<SceneDriver>(null);
  const rethrow = useRethrow();

  useEffect(() => {
    const { gl: renderer, scene, camera } = root.getState();
    const view = createSceneView({ playable, world, renderer, scene, camera: camera as PerspectiveCamera });
    driver.current = drive(view);
    return () => {
      driver.current?.dispose();
      driver.current = null;
      view.dispose();
    };
  }, [playable, world, drive, root]);

  // A negative priority leaves the drawing to react-three-fiber.
  useFrame((_, seconds) => {
    try {
      driver.current?.update(Math.min(seconds, MAX_FRAME_SECONDS), graphics);
    } catch (error) {
      rethrow(error);
    }
  }, -1);
  return null;
}
