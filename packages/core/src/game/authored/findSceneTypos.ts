import { editDistance, nearestName } from "../../base/checkOptions.js";
import type { AssetCatalog } from "../../present/assetCatalog.js";
import type { GameContextContent } from "../../state/content.js";
import type { SceneLayer } from "./authoredTypes.js";

/** The kinds that have a meaning to the engine. */
export const BUILT_IN_KINDS = { markers: ["spawn", "poi", "group"], volumes: ["trigger", "soil"], paths: ["road"] };

/**
 * Says which names in a game's scene look mistyped: a `catalogId` with no asset or content, and a `kind` that is almost
 * one with a meaning. Neither is an error, as a page may have a model for the one and rules may look up the other.
 * @capability Find a mistyped catalogId or kind in a scene
 */
export function findSceneTypos(game: {
  readonly scene?: SceneLayer;
  readonly assets?: AssetCatalog;
  readonly content?: GameContextContent;
}): string[] {
  const { scene, assets, content } = game;
  if (!scene) return [];
  const typos = new Map<string, string>();
  const note = (name: string, id: string, cause: string): void =>
    void (typos.has(name) || typos.set(name, `The ${name} of ${JSON.stringify(id)} ${cause}`));
  const { objects } = scene.document;
  const named = new Set([...(assets?.keys() ?? []), ...objects.map(({ catalogId }) => catalogId)]);
  const known = [...named].filter((name) => assets?.has(name) || content?.objectById?.(name));
  for (const name of named) {
    if (known.includes(name)) continue;
    const advice = known.length > 0 ? ` The nearest that has is ${JSON.stringify(nearestName(name, known))}.` : "";
    const { id } = objects.find(({ catalogId }) => catalogId === name) as { id: string };
    note(`catalogId ${JSON.stringify(name)}`, id, `has no asset or content, so it collides as a 1 m cube.${advice}`);
  }
  for (const section of ["markers", "volumes", "paths"] as const) {
    const kinds = [...BUILT_IN_KINDS[section], ...scene.kinds];
    for (const { id, kind } of scene.document[section]) {
      const meant = kinds.includes(kind) ? undefined : kinds.find((other) => isSlipFor(kind, other));
      if (meant) note(`kind ${JSON.stringify(kind)}`, id, `does nothing by itself. Is it ${JSON.stringify(meant)}?`);
    }
  }
  return [...typos.values()];
}

/** "spawn2" and "spawn-b" are names of their own. */
function isSlipFor(given: string, meant: string): boolean {
  if (given.startsWith(meant) && /^[\d_-]/.test(given.slice(meant.length))) return false;
  return editDistance(given.toLowerCase(), meant.toLowerCase()) <= (meant.length < 5 ? 1 : 2);
}
