import { createHeadlessRunner, defineGame, type GameDefinition } from "@jgengine/core";
import { checkOptions } from "@jgengine/core/internal";
import { type SolidBox, solidBoxes } from "@jgengine/core/nav/navMesh";
import { hashString } from "@jgengine/core/random/rng";
import {
  defineScene,
  type EditorCommand,
  type EditorDocument,
  environmentContentFromDocument,
  type SceneBake,
} from "@jgengine/core/scene";
import type { BakeTerrain } from "@jgengine/navbake";

/** What `bakeCommand` takes. */
export interface BakeCommandOptions {
  /** The bake's name. Defaults to "default". */
  readonly id?: string;
  /** The size of the agent and of the voxels. They default to those of the bake that is replaced. */
  readonly settings?: SceneBake["settings"];
  /** The game whose ground, bodies and kinds count too. */
  readonly game?: GameDefinition;
}

interface Level {
  readonly terrain: BakeTerrain;
  readonly objects: readonly SolidBox[];
  readonly digest: string;
  dispose(): void;
}

/** The metres of ground that are baked beyond the furthest item of a world without bounds. */
const PADDING = 16;
const SAMPLES = 32;

/**
 * Bakes a navmesh of a scene's ground and of the boxes that stop its walkers, and gives the command that stores it. It
 * keeps the links of the bake that it replaces, and rejects as `bakeNavMesh` does.
 * @capability Bake a scene's navmesh from a script
 */
export async function bakeCommand(document: EditorDocument, options: BakeCommandOptions = {}): Promise<EditorCommand> {
  checkOptions("bakeCommand", options, ["id", "settings", "game"]);
  const { id = "default", game } = options;
  const old = document.bakes.find((bake) => bake.id === id);
  const settings = options.settings ?? old?.settings ?? {};
  const { bakeNavMesh } = await import("@jgengine/navbake");
  const { terrain, objects, digest, dispose } = levelOf(document, game);
  const mesh = await bakeNavMesh({ ...settings, terrain, objects, links: old?.mesh.links ?? [] }).finally(dispose);
  return { type: "setBake", bake: { id, settings, source: digest, mesh } };
}

/**
 * The names of the bakes whose ground or solid objects have changed since. It builds the world, so call it seldom. If
 * that fails, they all count.
 * @capability Tell whether a scene's navmesh is out of date
 */
export function findStaleBakes(document: EditorDocument, game?: GameDefinition): string[] {
  if (document.bakes.length === 0) return [];
  try {
    const { digest, dispose } = levelOf(document, game);
    dispose();
    return document.bakes.filter(({ source }) => source !== digest).map(({ id }) => id);
  } catch {
    return document.bakes.map(({ id }) => id);
  }
}

/** What stops walkers in a new world of a game, with this document as its scene. It touches no save. */
function levelOf(document: EditorDocument, game?: GameDefinition): Level {
  const scene = game?.scene?.withDocument(document) ?? defineScene(document);
  const definition = defineGame({ name: "scene", ...game, scene, persist: false });
  const runner = createHeadlessRunner({ definition });
  const { ctx } = runner;
  const bounds = definition.world.bounds ?? environmentContentFromDocument(document, { padding: PADDING }).bounds;
  const groundHeightAt = (x: number, z: number): number => ctx.world.groundHeightAt(x, z);
  const objects = solidBoxes(ctx, { center: [0, 0], reach: Math.max(bounds.w, bounds.d) / 2 });
  // Samples notice ground that the game's code makes, and the strokes notice what falls between the samples.
  const along = (index: number): number => (index % SAMPLES) / (SAMPLES - 1) - 0.5;
  const heights = Array.from({ length: SAMPLES * SAMPLES }, (_, at) =>
    groundHeightAt(bounds.w * along(at), bounds.d * along(Math.floor(at / SAMPLES))),
  );
  const text = JSON.stringify([bounds, heights, { ...document.terrain, material: undefined }, objects]);
  const digest = hashString(text).toString(16).padStart(8, "0");
  return { terrain: { bounds, groundHeightAt }, objects, digest, dispose: () => runner.dispose() };
}
