import type { Document } from "@gltf-transform/core";
import { checkSkipNodes, trianglesOf } from "@jgengine/assets/internal";
import { createNavMesh, type NavMeshData } from "@jgengine/core/nav/navMesh";
import { BuildContext } from "navcat";
import { type BakeModel, type BakeOptions, checkBakeOptions } from "./bakeOptions.js";
import { NavBakeError, named, naming } from "./navBakeError.js";
import { readGltf } from "./readGltf.js";
import { toNavMeshData } from "./toNavMeshData.js";
import { tracePolygons } from "./tracePolygons.js";
import { addPlaced, type Soup, soupOf } from "./triangleSoup.js";
import { voxelize } from "./voxelize.js";

/** navcat's `BuildContextLogType.ERROR`. */
const LOG_ERROR = 2;

/**
 * Bakes a level for one size of agent. Equal input gives equal data on every engine. Run it in a script, write the
 * result as JSON, and give that to `createNavMesh`. It rejects with a `NavBakeError`.
 * @capability Bake a navmesh from terrain, placed objects, triangles and glTF models
 */
export async function bakeNavMesh(options: BakeOptions): Promise<NavMeshData> {
  const settings = naming("bad-option", () => checkBakeOptions(options));
  const { terrain, objects = [], triangles = [], models = [], links = [] } = options;
  const soup: Soup = [];
  for (const [at, part] of triangles.entries()) {
    naming("bad-option", () => addPlaced(soup, soupOf(`triangles[${at}]`, part), part));
  }
  await addModels(soup, models);
  if (!terrain && objects.length === 0 && soup.length === 0) {
    throw new NavBakeError("empty-input", "There is nothing to bake. Give terrain, objects, triangles or models.");
  }

  const build = BuildContext.create();
  const field = naming("bad-option", () => voxelize(build, { terrain, objects, soup }, settings));
  const advice = "The level could not be traced, and another cellSize may help: ";
  const { outlines, detail } = naming("bad-geometry", () => tracePolygons(build, field, settings), advice);
  const fault = build.logs.find(({ type }) => type === LOG_ERROR);
  if (fault) throw new NavBakeError("bad-geometry", advice + fault.message);
  const data = toNavMeshData(outlines, detail);
  if (data.polygons.length === 0) {
    const agent = `${settings.agentRadius} m in radius and ${settings.agentHeight} m tall`;
    throw new NavBakeError("nothing-walkable", `No surface is level and large enough for an agent ${agent}.`);
  }
  naming("bad-geometry", () => createNavMesh(data), advice);
  if (links.length === 0) return data;
  naming("bad-option", () => createNavMesh({ ...data, links }));
  const copies = links.map(({ id, from, to, twoWay, cost }) => ({ id, from, to, twoWay, cost }));
  return { ...data, links: JSON.parse(JSON.stringify(copies)) };
}

async function addModels(soup: Soup, models: readonly BakeModel[]): Promise<void> {
  const documents = new Map<BakeModel["bytes"], { document: Document; resources: BakeModel["resources"] }>();
  for (const [at, model] of models.entries()) {
    try {
      const known = documents.get(model.bytes);
      const document = known && known.resources === model.resources ? known.document : await readGltf(model);
      documents.set(model.bytes, { document, resources: model.resources });
      const skipNodes = model.skipNodes ?? [];
      naming("bad-option", () => checkSkipNodes(document, skipNodes), `models[${at}]: `);
      const own = trianglesOf(document, skipNodes).flat(2);
      if (own.length === 0) throw new NavBakeError("empty-input", `models[${at}] has no triangles in its scene.`);
      addPlaced(soup, own, model);
    } catch (cause) {
      throw named("bad-gltf", cause, `models[${at}] cannot be read as glTF: `);
    }
  }
}
