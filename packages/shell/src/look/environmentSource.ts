import { checkChoice, checkFlag, checkList, checkNumber, checkOptions } from "@jgengine/core/internal";

/** How the picture of a sky is used. */
export interface SkyImageOptions {
  /** Multiplies its brightness and its light. Defaults to 1. */
  readonly intensity?: number;
  /** Radians that it is turned about Y. */
  readonly rotation?: number;
  /** False keeps the gradient in sight, and takes only the picture's light. */
  readonly background?: boolean;
}

/**
 * The gradient, a panorama (`.hdr`, `.exr` or an ordinary image, told by its content), or six square images in the order
 * +X, -X, +Y, -Y, +Z, -Z. The gradient stands in while files load, and for good if one fails.
 */
export type EnvironmentSource =
  | { readonly kind: "gradient" }
  | ({ readonly kind: "hdri"; readonly url: string } & SkyImageOptions)
  | ({ readonly kind: "cube"; readonly urls: readonly string[] } & SkyImageOptions);

export type ImageSource = Exclude<EnvironmentSource, { kind: "gradient" }>;

const IMAGE_OPTIONS = ["intensity", "rotation", "background"];
const OPTIONS = { gradient: [], hdri: ["url", ...IMAGE_OPTIONS], cube: ["urls", ...IMAGE_OPTIONS] };

export function checkSource(name: string, source: EnvironmentSource): void {
  checkOptions(name, source, ["kind", "url", "urls", ...IMAGE_OPTIONS]);
  checkChoice(`${name}.kind`, source.kind, ["gradient", "hdri", "cube"]);
  checkOptions(`${name} of kind "${source.kind}"`, source, ["kind", ...OPTIONS[source.kind]]);
  if (source.kind === "gradient") return;
  checkNumber(`${name}.intensity`, source.intensity ?? 1, 0);
  checkNumber(`${name}.rotation`, source.rotation ?? 0);
  checkFlag(`${name}.background`, source.background);
  if (source.kind === "hdri") checkUrl(`${name}.url`, source.url);
  else if (checkList(`${name}.urls`, source.urls).length !== 6) {
    throw new RangeError(`${name}.urls must list six faces (+X, -X, +Y, -Y, +Z, -Z), not ${source.urls.length}.`);
  } else for (const [i, url] of source.urls.entries()) checkUrl(`${name}.urls[${i}]`, url);
}

function checkUrl(name: string, url: unknown): void {
  if (typeof url !== "string" || url === "") throw new TypeError(`${name} must be a URL, not ${JSON.stringify(url)}.`);
}
