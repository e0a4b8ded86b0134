import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { solidBoxes } from "@jgengine/core/nav/navMesh";
import { bakeNavMesh } from "@jgengine/navbake";
import { buildLevel, ground, objectById } from "../rules/level.js";

/** The level's navmesh, as JSON. Only this folder imports the baker, so neither the page nor the server loads it. */
export async function bakeLevel(): Promise<string> {
  const definition = defineGame({ name: "level", content: { objectById }, loop: { onInit: buildLevel } });
  const { ctx } = createHeadlessRunner({ definition });
  return JSON.stringify(await bakeNavMesh({ terrain: ground, objects: solidBoxes(ctx), agentRadius: 0.5 }));
}
