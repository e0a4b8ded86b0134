import { devtools } from "@jgengine/core/devtools/devtools";
import { intercept } from "@jgengine/core/internal";
import { useGame } from "@jgengine/react";
import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useRef } from "react";
import { stageOf } from "../../models/stageOf.js";
import type { DevtoolsSession } from "../session.js";
import { createDebugLines, type DebugLines } from "./createDebugLines.js";

/** Callbacks of lower priority run first. The view's is -1, and a game's is 0. */
const BEFORE_VIEW = -100;
const AFTER_VIEW = -0.5;

/** Times the renderer's part of each frame, reads its counts, and draws the lines that the overlay asks for. */
export function SceneProbe({ session }: { readonly session: DevtoolsSession }): null {
  const world = useGame();
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const lines = useRef<DebugLines>(null);
  const open = useRef<{ view?(): void; callbacks?(): void }>({}).current;
  const { profile } = devtools;

  useEffect(() => {
    const own = createDebugLines(session, world);
    lines.current = own;
    scene.add(own.object);
    const stop = intercept(renderer, "render", (render, ...view) => {
      open.callbacks?.();
      profile.measure("drawing", () => render(...view));
    });
    return () => {
      stop();
      own.dispose();
      lines.current = null;
      devtools.render.record(null);
    };
  }, [session, world, renderer, scene, open]);

  useFrame(() => {
    // The counts are still those of the last frame.
    const { render, memory } = renderer.info;
    const own = lines.current?.takeCounts() ?? { calls: 0, geometries: 0 };
    devtools.render.record({
      drawCalls: render.calls - own.calls,
      triangles: render.triangles,
      geometries: memory.geometries - own.geometries,
      textures: memory.textures,
    });
    open.view = profile.begin("scene update");
  }, BEFORE_VIEW);

  useFrame(() => {
    open.view?.();
    const focus = stageOf(renderer).frame?.focus;
    if (focus) lines.current?.update(focus.toArray());
    open.callbacks = profile.begin("useFrame callbacks");
  }, AFTER_VIEW);
  return null;
}
