import type { PostStages } from "@jgengine/core/graphics";
import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useRef } from "react";
import { warnOnce } from "../models/warnOnce.js";
import type { PostProcessing } from "./lookConfig.js";
import type { PostChain } from "./postChain.js";

/** A positive priority takes the drawing over from react-three-fiber. */
const DRAWING = 1;

/** Draws each frame through the stages of a look that the tier affords, and plainly until their code has loaded. */
export function PostEffects({ post, stages }: { readonly post: PostProcessing; readonly stages: PostStages }): null {
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const camera = useThree((state) => state.camera);
  const chain = useRef<PostChain>(null);

  useEffect(() => {
    const life = new AbortController();
    const { signal } = life;
    const afforded = {
      ...post,
      ao: stages.ao && post.ao,
      bloom: stages.bloom && post.bloom,
      antialias: stages.antialias && post.antialias,
    };

    async function build(): Promise<void> {
      try {
        const create = await (await import("./postChain.js")).preparePostChain(afforded);
        if (signal.aborted || renderer.getContext().isContextLost()) return;
        chain.current ??= create({ renderer, scene, camera });
      } catch (error) {
        warnOnce("Post-processing could not start, so the look is neutral", error);
      }
    }

    void build();
    // A chain outlives its context, but cannot be built without one.
    renderer.domElement.addEventListener("webglcontextrestored", build, { signal });
    return () => {
      life.abort();
      chain.current?.dispose();
      chain.current = null;
    };
  }, [post, stages, renderer, scene, camera]);

  useFrame((_, seconds) => (chain.current ? chain.current.render(seconds) : renderer.render(scene, camera)), DRAWING);
  return null;
}
