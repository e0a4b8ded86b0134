import { checkChoice, checkFlag, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { clamp } from "../../math/scalar.js";
import { fillOptions, type Ranges } from "../fillOptions.js";
import { spanAt } from "./cameraPose.js";
import type {
  BoomOptions,
  ChaseCameraConfig,
  FixedViewOptions,
  GameCameraConfig,
  ResolvedCamera,
  RigBlocks,
  RigName,
  RigOptions,
} from "./cameraTypes.js";

type Options = ResolvedCamera["options"];

export const FOV_RANGE = [1, 170] as const;
export const ORBIT_TILT = [-0.2, 1.45] as const;
export const INSPECTION_TILT = [-1.5, 1.5] as const;
const COLLISIONS = [true, false, "ground"];

const FIXED = { yaw: Math.PI, fov: 40, springDamping: 8, projection: "perspective" } as const;
const FLAT = { viewHeight: 0, pixelsPerUnit: 0 };
const DEFAULTS: Options = {
  orbit: { ...boom(12, 3, 30), yaw: 0, tilt: 0.4, fov: 50, targetHeight: 1.6, collision: true },
  first: { eyeHeight: 1.6, yaw: 0, sensitivity: 0.0022, fov: 70 },
  chase: {
    distance: 7,
    height: 3,
    lookHeight: 1.2,
    springDamping: 12,
    fov: { base: 55, max: 68, speedForMax: 30 },
    lead: 0.15,
    bank: 0.04,
    shakePerSpeed: 0,
    velocityYaw: 0.4,
    yawResponse: 4,
    collision: true,
  },
  topDown: { ...boom(24, 10, 48), ...FIXED, ...FLAT, tilt: 1, targetHeight: 0.8 },
  side: { ...boom(16, 8, 32), ...FIXED, ...FLAT, tilt: 0, targetHeight: 2 },
  inspection: {
    ...boom(6, 0.5, 60),
    yaw: Math.PI,
    tilt: 0.35,
    fov: 40,
    target: [0, 1, 0],
    zoomAnchor: "cursor",
    pan: true,
  },
};
const RIGS = Object.keys(DEFAULTS) as RigName[];

const RESOLVERS: { [K in RigName]: (owner: string, given: RigOptions[K]) => Options[K] } = {
  orbit(owner, given) {
    const orbit = resolveBoom(owner, given, DEFAULTS.orbit, { tilt: ORBIT_TILT, targetHeight: [] });
    checkChoice(`${owner}.collision`, orbit.collision, COLLISIONS);
    return orbit;
  },
  first: (owner, given) =>
    fillOptions(owner, given, DEFAULTS.first, { eyeHeight: [0], yaw: [], sensitivity: [0.00001, 0.1], fov: FOV_RANGE }),
  chase: (owner, given) => resolveChase(owner, given, DEFAULTS.chase),
  topDown: (owner, given) => resolveFixed(owner, given, DEFAULTS.topDown),
  side: (owner, given) => resolveFixed(owner, given, DEFAULTS.side),
  inspection(owner, given) {
    const inspection = resolveBoom(owner, given, DEFAULTS.inspection, { tilt: INSPECTION_TILT });
    checkVec3(`${owner}.target`, inspection.target);
    checkChoice(`${owner}.zoomAnchor`, inspection.zoomAnchor, ["target", "cursor", "center"]);
    checkFlag(`${owner}.pan`, inspection.pan);
    return inspection;
  },
};

/** Checks a game's `camera` and fills in its defaults. A wrong or unused option throws, with its path. */
export function resolveCamera(config: GameCameraConfig = {}): ResolvedCamera {
  const rig = checkChoice("camera.rig", config?.rig ?? "orbit", RIGS);
  checkOptions("camera", config, ["rig", ...Object.keys(DEFAULTS[rig]), "rigByKind", ...RIGS]);
  const { rigByKind = {}, ...blocks } = config as RigBlocks;
  const swappable = RIGS.filter((name) => name !== "first");
  const others = namedEntries("camera.rigByKind", rigByKind).map(([kind, name]) =>
    checkChoice(`camera.rigByKind.${kind}`, name, swappable),
  );
  if (rig === "first" && others.length > 0) throw new TypeError('camera.rigByKind does not go with the rig "first".');
  const used: RigName[] = [rig, ...others];
  const flat = Object.entries(config).filter(([key, value]) => key in DEFAULTS[rig] && value !== undefined);

  function resolve<K extends RigName>(name: K): Options[K] {
    const block = blocks[name] as RigOptions[K] | undefined;
    if (block === undefined) return RESOLVERS[name]("camera", Object.fromEntries(name === rig ? flat : []));
    const owner = `camera.${name}`;
    if (!used.includes(name)) throw new TypeError(`${owner} is not used. Set rig: "${name}", or name it in rigByKind.`);
    checkOptions(owner, block, Object.keys(DEFAULTS[name]));
    if (name !== rig) return RESOLVERS[name](owner, block);
    const twice = flat.find(([key]) => block[key as keyof typeof block] !== undefined);
    if (twice) throw new TypeError(`${twice[0]} is given in both camera and ${owner}. Keep one.`);
    return RESOLVERS[name](owner, { ...block, ...Object.fromEntries(flat) });
  }

  const options = Object.fromEntries(RIGS.map((name) => [name, resolve(name)])) as Options;
  const isFlat = (name: RigName): boolean => (options[name] as FixedViewOptions).projection === "orthographic";
  if (used.some((name) => isFlat(name) !== isFlat(rig))) {
    throw new TypeError("The rigs of camera.rigByKind must have the same projection as camera.rig.");
  }
  return { rig, rigByKind, orthographic: isFlat(rig), options };
}

/** Lays checked changes over a chase rig's options. */
export function resolveChase(owner: string, given: ChaseCameraConfig, base: Options["chase"]): Options["chase"] {
  const chase = fillOptions(owner, given, base, {
    distance: [0.1],
    height: [],
    lookHeight: [],
    springDamping: [0.1],
    lead: [0, 5],
    bank: [-1, 1],
    shakePerSpeed: [0, 1],
    velocityYaw: [0, 1],
    yawResponse: [0],
  });
  const { fov, collision } = chase;
  checkChoice(`${owner}.collision`, collision, COLLISIONS);
  if (typeof fov !== "object") checkNumber(`${owner}.fov`, fov, ...FOV_RANGE);
  else {
    checkOptions(`${owner}.fov`, fov, ["base", "max", "speedForMax"]);
    for (const key of ["base", "max"] as const) checkNumber(`${owner}.fov.${key}`, fov[key], ...FOV_RANGE);
    checkNumber(`${owner}.fov.speedForMax`, fov.speedForMax, 0.1);
  }
  return chase;
}

function boom(distance: number, minDistance: number, maxDistance: number) {
  return { distance, minDistance, maxDistance };
}

function resolveBoom<T extends Required<BoomOptions>>(
  owner: string,
  given: Partial<T>,
  defaults: T,
  own: Ranges<T>,
): T {
  const options = fillOptions(owner, given, defaults, { minDistance: [0.1], yaw: [], fov: FOV_RANGE, ...own });
  const { minDistance: min, maxDistance } = options;
  const max = checkNumber(`${owner}.maxDistance`, maxDistance, min);
  const distance = checkNumber(`${owner}.distance`, given.distance ?? clamp(defaults.distance, min, max), min, max);
  return { ...options, distance };
}

function resolveFixed(owner: string, given: FixedViewOptions, defaults: Options["side"]): Options["side"] {
  const view = resolveBoom(owner, given, defaults, {
    tilt: [0, Math.PI / 2],
    targetHeight: [],
    springDamping: [0],
    viewHeight: [0.01],
    pixelsPerUnit: [0.01],
  });
  const wanted = given.projection ?? (view.viewHeight || view.pixelsPerUnit ? "orthographic" : "perspective");
  const projection = checkChoice(`${owner}.projection`, wanted, ["perspective", "orthographic"] as const);
  if (projection === "perspective" && (view.viewHeight || view.pixelsPerUnit)) {
    throw new TypeError(`${owner}: viewHeight and pixelsPerUnit need an orthographic projection.`);
  }
  if (view.viewHeight && given.fov) throw new TypeError(`${owner} takes viewHeight or fov, not both.`);
  return { ...view, projection, viewHeight: view.viewHeight || spanAt(view.distance, view.fov) };
}
