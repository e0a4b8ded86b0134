import {
  checkCallback,
  checkChoice,
  checkList,
  checkNumber,
  checkOptions,
  checkSeed,
  checkString,
} from "../../base/checkOptions.js";
import { seededRng } from "../../math/rng.js";
import type { ModelAssetRef } from "../assetCatalog.js";
import { measureAsset } from "./assetSpace.js";
import { BUILT_PROPS } from "./builtProps.js";
import { partsBounds } from "./generatedParts.js";
import type { AssetGenerator, GeneratedAsset } from "./generatorTypes.js";
import { NATURE_PROPS } from "./natureProps.js";

/** Which of a generator's props to make. */
export interface GenerateOptions {
  /** Defaults to 0. */
  readonly seed?: string | number;
  /** Values in place of the generator's defaults. */
  readonly params?: Readonly<Record<string, number | string | boolean>>;
}

const GENERATED = "generated:";
const registered = new Map<string, AssetGenerator>();

/**
 * Adds a generator, or replaces the one of that id. Call it in the rules, so that the server and the page both have it.
 * @capability Make props from code
 */
export function registerAssetGenerator(generator: AssetGenerator): void {
  checkOptions("registerAssetGenerator", generator, ["id", "params", "footprint", "generate"]);
  if (checkString("A generator's id", generator.id) === "") throw new TypeError("A generator's id must not be empty.");
  checkCallback(`generate of "${generator.id}"`, generator.generate);
  registered.set(generator.id, generator);
}

/** The ids of the built-in generators, and then of the registered ones. */
export function listAssetGenerators(): string[] {
  return [...generators().keys()];
}

/**
 * Makes a prop, alike on every machine. The shell draws it as it is, in `objectModels` or `entityModels`.
 * @capability Draw a crate, a barrel or a tree without a file
 */
export function generateAsset(id: string, options: GenerateOptions = {}): GeneratedAsset {
  checkOptions("generateAsset", options, ["seed", "params"]);
  const { params: defaults = {}, generate } = generatorOf(id);
  const { seed = 0, params = {} } = options;
  checkSeed("generateAsset", seed);
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  if (given.length > 0 && Object.keys(defaults).length === 0) throw new TypeError(`"${id}" takes no params.`);
  checkOptions(`"${id}"`, params, Object.keys(defaults));
  for (const [key, value] of given) {
    const [name, type] = [`${key} of "${id}"`, typeof defaults[key]];
    if (type === "number") checkNumber(name, value);
    else if (typeof value !== type) throw new TypeError(`${name} must be a ${type}, not ${JSON.stringify(value)}.`);
  }
  const made = generate(seededRng(`${id}/${seed}`), { ...defaults, ...Object.fromEntries(given) });
  return { parts: checkList(`The parts of "${id}"`, made?.parts, 1) };
}

/** Makes a prop as an entry of `createAssetCatalog`, with its dims. */
export function generatedAssetRef(id: string, options?: GenerateOptions): ModelAssetRef {
  const { parts } = generateAsset(id, options);
  const dims = measureAsset(partsBounds(parts), { footprint: generatorOf(id).footprint });
  return { url: generatedUrl(id), kind: "model", parts, dims };
}

/** What stands for a generator where an asset's URL is asked for. */
export function generatedUrl(id: string): string {
  return GENERATED + id;
}

/** The id of the generator that a URL stands for, or undefined for that of a file. */
export function generatorIdOf(url: string): string | undefined {
  return url.startsWith(GENERATED) ? url.slice(GENERATED.length) : undefined;
}

function generators(): Map<string, AssetGenerator> {
  return new Map([...BUILT_PROPS, ...NATURE_PROPS, ...registered.values()].map((each) => [each.id, each]));
}

function generatorOf(id: string): AssetGenerator {
  const all = generators();
  return all.get(checkChoice("A generator's id", id, [...all.keys()])) as AssetGenerator;
}
