// Loaded by dynamic import alone, so that a game with the neutral look never fetches `postprocessing`.

import {
  BlendFunction,
  BloomEffect,
  Effect,
  EffectComposer,
  EffectPass,
  type Pass,
  RenderPass,
  SMAAEffect,
  ToneMappingEffect,
  ToneMappingMode,
  VignetteEffect,
} from "postprocessing";
import { type Camera, Color, HalfFloatType, type Scene, Uniform, Vector2, type WebGLRenderer } from "three";
import type { PostProcessing } from "./lookConfig.js";

const TONE_MAPPINGS = {
  none: ToneMappingMode.LINEAR,
  neutral: ToneMappingMode.NEUTRAL,
  agx: ToneMappingMode.AGX,
  aces: ToneMappingMode.ACES_FILMIC,
};

/** Contrast and saturation work on a gamma of 2.2, where the eye's middle grey is about a half. */
const GRADE = /* glsl */ `
uniform float contrast;
uniform float saturation;
uniform vec3 tint;
void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  vec3 color = pow(max(inputColor.rgb * tint, 0.0), vec3(1.0 / 2.2));
  color = mix(vec3(luminance(color)), color, saturation);
  outputColor = vec4(pow(clamp(mix(vec3(0.5), color, contrast), 0.0, 1.0), vec3(2.2)), inputColor.a);
}`;

/** What a chain draws, and with what. */
export interface PostTarget {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: Camera;
}

/** Draws a scene through the stages of a look. */
export interface PostChain {
  render(seconds: number): void;
  /** Leaves the renderer as it was found. */
  dispose(): void;
}

/** Loads what the stages need, and gives the function that builds their chain. */
export async function preparePostChain(post: PostProcessing): Promise<(target: PostTarget) => PostChain> {
  const { ao } = post;
  if (!ao) return (target) => createPostChain(post, target);
  const { occlusionPass } = await import("./occlusionPass.js");
  return (target) => createPostChain(post, target, occlusionPass(target.scene, target.camera, ao));
}

function createPostChain(post: PostProcessing, { renderer, scene, camera }: PostTarget, occlusion?: Pass): PostChain {
  const { autoClear, toneMappingExposure, info } = renderer;
  const { autoReset } = info;
  const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
  composer.addPass(new RenderPass(scene, camera));
  if (occlusion) composer.addPass(occlusion);
  let last = new EffectPass(camera, ...effectsOf(post));
  composer.addPass(last);
  if (post.antialias) {
    // Edges are found in the toned picture, so this takes a pass of its own.
    last = new EffectPass(camera, new SMAAEffect());
    composer.addPass(last);
  }
  last.dithering = true;
  renderer.toneMappingExposure = post.exposure;
  // The renderer's counts then cover a frame, and not only its last pass.
  info.autoReset = false;

  const size = new Vector2();
  return {
    render(seconds) {
      if (renderer.getContext().isContextLost()) return;
      const { width, height } = composer.inputBuffer;
      renderer.getDrawingBufferSize(size);
      if (size.x !== width || size.y !== height) composer.setSize(...renderer.getSize(size).toArray());
      renderer.info.reset();
      composer.render(seconds);
    },
    dispose() {
      composer.dispose();
      Object.assign(renderer, { autoClear, toneMappingExposure });
      renderer.info.autoReset = autoReset;
    },
  };
}

function effectsOf({ bloom, toneMapping, grade, vignette }: PostProcessing): Effect[] {
  const effects = [
    bloom && bloomEffect(bloom),
    new ToneMappingEffect({ mode: TONE_MAPPINGS[toneMapping] }),
    grade &&
      new Effect("Grade", GRADE, {
        uniforms: new Map<string, Uniform>([
          ["contrast", new Uniform(grade.contrast)],
          ["saturation", new Uniform(grade.saturation)],
          ["tint", new Uniform(new Color(grade.tint))],
        ]),
      }),
    vignette && new VignetteEffect(vignette),
  ];
  return effects.filter((effect) => effect !== false);
}

function bloomEffect({ threshold, intensity, radius }: Exclude<PostProcessing["bloom"], false>): BloomEffect {
  const effect = new BloomEffect({
    blendFunction: BlendFunction.ADD,
    luminanceThreshold: threshold,
    luminanceSmoothing: 0.3,
    intensity,
    radius,
    levels: 6,
  });
  // One pixel that is not a number, as a zero normal gives, would be blurred over the whole screen and turn it black.
  const { luminanceMaterial: material } = effect;
  material.fragmentShader = material.fragmentShader.replace(
    "float l=",
    "if (any(isnan(texel)) || any(isinf(texel))) texel = vec4(0.0);$&",
  );
  return effect;
}
