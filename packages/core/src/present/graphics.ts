import { checkChoice, checkFlag, checkNumber, checkOptions, checkWhole } from "../base/checkOptions.js";

/** A level of quality, which a player picks or the device suggests. */
export type GraphicsTier = "low" | "medium" | "high";

/** The stages of a look that a tier can afford. Tone mapping, grade and vignette are cheap, and always run. */
export interface PostStages {
  readonly ao: boolean;
  readonly bloom: boolean;
  readonly antialias: boolean;
}

/** What one tier may spend on a frame. */
export interface GraphicsProfile {
  readonly tier: GraphicsTier;
  /** The most drawn pixels along one CSS pixel. A screen with fewer gets its own number. */
  readonly renderScale: number;
  /** Texels along each side of a cascade's shadow map. 0 turns the sun's shadows off. */
  readonly shadowMapSize: number;
  /** Metres that the sun's shadows reach. */
  readonly shadowDistance: number;
  /** 1 is one map about the player. 2 is a near and a far one, fitted to the camera's view. */
  readonly cascades: 1 | 2;
  /** Metres from the camera beyond which entities and objects are not drawn. */
  readonly cullDistance: number;
  /** The most live particles of one effect. */
  readonly particleBudget: number;
  readonly postStages: PostStages;
}

/** What a game changes of one tier. */
export type GraphicsOverride = Partial<Omit<GraphicsProfile, "tier" | "postStages">> & {
  readonly postStages?: Partial<PostStages>;
};

/** What a game changes of each tier. */
export type GraphicsConfig = { readonly [Tier in GraphicsTier]?: GraphicsOverride };

/** What can be learnt of a device before anything is drawn. */
export interface GraphicsDevice {
  /** WebGL's name for the graphics card. */
  readonly renderer?: string;
  /** Whether its main pointer is a finger. */
  readonly isTouch?: boolean;
  readonly memoryGb?: number;
}

const TIERS: Readonly<Record<GraphicsTier, Omit<GraphicsProfile, "tier">>> = {
  low: {
    renderScale: 1,
    shadowMapSize: 1024,
    shadowDistance: 50,
    cascades: 1,
    cullDistance: 160,
    particleBudget: 128,
    postStages: { ao: false, bloom: false, antialias: false },
  },
  medium: {
    renderScale: 1.5,
    shadowMapSize: 2048,
    shadowDistance: 70,
    cascades: 1,
    cullDistance: 320,
    particleBudget: 256,
    postStages: { ao: false, bloom: true, antialias: true },
  },
  high: {
    renderScale: 2,
    shadowMapSize: 2048,
    shadowDistance: 90,
    cascades: 2,
    cullDistance: 1000,
    particleBudget: 512,
    postStages: { ao: true, bloom: true, antialias: true },
  },
};

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;
const INTEGRATED = /intel(?!.*\barc\b)|mali|adreno|powervr|radeon(\(tm\))? (vega \d+ )?graphics/i;

/**
 * The profile of each tier, with a game's overrides. A wrong one throws, with its path.
 * @capability Set what low, medium and high graphics cost
 */
export function resolveGraphics(config: GraphicsConfig = {}): Readonly<Record<GraphicsTier, GraphicsProfile>> {
  checkOptions("graphics", config, Object.keys(TIERS));
  const { low, medium, high } = config;
  return { low: resolveTier("low", low), medium: resolveTier("medium", medium), high: resolveTier("high", high) };
}

/** The tier that "auto" means: low without a graphics card or with little memory, medium on phones and built-in cards. */
export function suggestGraphicsTier({ renderer = "", isTouch, memoryGb = Infinity }: GraphicsDevice): GraphicsTier {
  if (SOFTWARE.test(renderer) || memoryGb <= 2) return "low";
  return isTouch || memoryGb <= 4 || INTEGRATED.test(renderer) ? "medium" : "high";
}

function resolveTier(tier: GraphicsTier, override: GraphicsOverride = {}): GraphicsProfile {
  const [name, base] = [`graphics.${tier}`, TIERS[tier]];
  checkOptions(name, override, Object.keys(base));
  const { postStages = {} } = override;
  checkOptions(`${name}.postStages`, postStages, Object.keys(base.postStages));
  const stage = (key: keyof PostStages): boolean =>
    checkFlag(`${name}.postStages.${key}`, postStages[key] ?? base.postStages[key]);
  return {
    tier,
    renderScale: checkNumber(`${name}.renderScale`, override.renderScale ?? base.renderScale, 0.1, 4),
    shadowMapSize: checkWhole(`${name}.shadowMapSize`, override.shadowMapSize ?? base.shadowMapSize, 0, 8192),
    shadowDistance: checkNumber(`${name}.shadowDistance`, override.shadowDistance ?? base.shadowDistance, 1),
    cascades: checkChoice(`${name}.cascades`, override.cascades ?? base.cascades, [1, 2]),
    cullDistance: checkNumber(`${name}.cullDistance`, override.cullDistance ?? base.cullDistance, 1),
    particleBudget: checkWhole(`${name}.particleBudget`, override.particleBudget ?? base.particleBudget, 1),
    postStages: { ao: stage("ao"), bloom: stage("bloom"), antialias: stage("antialias") },
  };
}
