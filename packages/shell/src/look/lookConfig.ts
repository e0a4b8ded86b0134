import { checkChoice, checkFlag, checkNumber, checkOptions } from "@jgengine/core/internal";
import { checkColor, withDefaults } from "../checks.js";

/** A preset of `postProcessing`. "neutral" draws straight to the screen, and loads no code for the others. */
export type LookPreset = "neutral" | "photoreal" | "cinematic";

/** What is done to the finished picture. A stage takes options over its preset's, true to be on, or false to be off. */
export interface PostProcessingConfig {
  /** How light brighter than white is brought into range. "none" clips it. */
  readonly toneMapping?: "none" | "neutral" | "agx" | "aces";
  /** Multiplies all light, after bloom and before tone mapping. */
  readonly exposure?: number;
  /** Shade in corners. `radius` is in metres. */
  readonly ao?: boolean | { readonly radius?: number; readonly intensity?: number };
  /** Glow around what is bright. `threshold` is raw HDR luminance, before `exposure`; `radius` is from 0 to 1. */
  readonly bloom?: boolean | { readonly threshold?: number; readonly intensity?: number; readonly radius?: number };
  /** `contrast` and `saturation` change nothing at 1. `tint` multiplies the picture. */
  readonly grade?: boolean | { readonly contrast?: number; readonly saturation?: number; readonly tint?: string };
  /** Dark corners. Both are from 0 to 1, and a greater `offset` reaches further in. */
  readonly vignette?: boolean | { readonly darkness?: number; readonly offset?: number };
  /** Smooths edges, by SMAA. */
  readonly antialias?: boolean;
}

type Stage = "ao" | "bloom" | "grade" | "vignette";
type Stages = { readonly [K in Stage]: Required<Exclude<PostProcessingConfig[K], boolean | undefined>> };

/** A preset with a game's changes. */
export type PostProcessing = Required<Omit<PostProcessingConfig, Stage>> & { readonly [K in Stage]: Stages[K] | false };

const STAGES: Stages = {
  ao: { radius: 1.5, intensity: 2.5 },
  bloom: { threshold: 1, intensity: 0.35, radius: 0.7 },
  grade: { contrast: 1, saturation: 1, tint: "#fff" },
  vignette: { darkness: 0.4, offset: 0.3 },
};
const MOST: Readonly<Record<string, number>> = { "bloom.radius": 1, "vignette.darkness": 1, "vignette.offset": 1 };

const PRESETS: Readonly<Record<LookPreset, PostProcessing>> = {
  neutral: {
    toneMapping: "none",
    exposure: 1,
    ao: false,
    bloom: false,
    grade: false,
    vignette: false,
    antialias: true,
  },
  photoreal: {
    toneMapping: "neutral",
    exposure: 1.2,
    ao: STAGES.ao,
    bloom: STAGES.bloom,
    grade: { contrast: 1, saturation: 0.9, tint: "#fff" },
    vignette: false,
    antialias: true,
  },
  cinematic: {
    toneMapping: "neutral",
    exposure: 1.3,
    ao: { radius: 2, intensity: 3 },
    bloom: { threshold: 0.9, intensity: 0.7, radius: 0.8 },
    grade: { contrast: 1.03, saturation: 0.92, tint: "#fff9f0" },
    vignette: STAGES.vignette,
    antialias: true,
  },
};

/** Gives undefined if the picture needs no processing. */
export function resolveLook(
  look: LookPreset = "neutral",
  config: PostProcessingConfig = {},
): PostProcessing | undefined {
  const preset = PRESETS[checkChoice<LookPreset>("look", look, ["neutral", "photoreal", "cinematic"])];
  checkOptions("postProcessing", config, Object.keys(preset));
  const { toneMapping = preset.toneMapping, exposure = preset.exposure, antialias = preset.antialias } = config;
  const post: PostProcessing = {
    toneMapping: checkChoice("postProcessing.toneMapping", toneMapping, ["none", "neutral", "agx", "aces"]),
    exposure: checkNumber("postProcessing.exposure", exposure, 0),
    ao: resolveStage("ao", preset.ao, config.ao),
    bloom: resolveStage("bloom", preset.bloom, config.bloom),
    grade: resolveStage("grade", preset.grade, config.grade),
    vignette: resolveStage("vignette", preset.vignette, config.vignette),
    antialias: checkFlag("postProcessing.antialias", antialias),
  };
  return JSON.stringify(post) === JSON.stringify(PRESETS.neutral) ? undefined : post;
}

function resolveStage<K extends Stage>(
  stage: K,
  preset: Stages[K] | false,
  given: boolean | Partial<Stages[K]> | undefined,
): Stages[K] | false {
  if (given === undefined) return preset;
  const base = preset || STAGES[stage];
  if (typeof given === "boolean") return given && base;
  checkOptions(`postProcessing.${stage}`, given, Object.keys(base));
  const options = withDefaults<object>(base, given);
  for (const [key, value] of Object.entries(options)) {
    const path = `${stage}.${key}`;
    if (key === "tint") checkColor(`postProcessing.${path}`, value);
    else checkNumber(`postProcessing.${path}`, value, 0, MOST[path]);
  }
  return options as Stages[K];
}
