/** A texture that could not be loaded. */
export interface TextureError {
  readonly url: string;
  readonly message: string;
  /** How many times it was tried. */
  readonly count: number;
}

const MAX_ERRORS = 1000;
const errors = new Map<string, TextureError>();

/** For renderers. */
export function reportTextureError(url: string, message: string): void {
  const count = (errors.get(url)?.count ?? 0) + 1;
  if (count > 1 || errors.size < MAX_ERRORS) errors.set(url, { url, message, count });
}

/**
 * The textures that have failed in this page, each once, up to 1,000.
 * @capability Find the textures that failed to load
 */
export function textureErrorsSnapshot(): TextureError[] {
  return [...errors.values()];
}

/** Forgets the failures so far. */
export function resetTextureErrors(): void {
  errors.clear();
}
