import { createHeadlessRunner, defineGame, seededRng, type Vec3 } from "@jgengine/core";
import { createNavMesh, defineNavAgents, type NavAgentEvent, type NavMeshData } from "@jgengine/core/nav/navMesh";
import { cpuTimed } from "../benchmark.js";

const HZ = 20;
const SQUARE = 4;
/** Agents per square metre. */
const DENSITY = 0.05;
const ROAM = 20;

/** Agents that roam among pillars. Each is sent on when its trip ends, so every step holds searches too. */
export function createCrowd(count: number): { tick(): number; arrivals(): number } {
  const mesh = createNavMesh(pillaredFloor(Math.round(Math.sqrt(count / DENSITY) / SQUARE)));
  const agents = defineNavAgents({ mesh, plansPerTick: count / 10 });
  const definition = defineGame({ name: "crowd", simulation: { hz: HZ }, systems: [agents.system] });
  const { ctx, step } = createHeadlessRunner({ definition });
  const rng = seededRng("crowd");
  const sendOn = (id: string, from: Vec3): boolean =>
    agents.moveTo(ctx, id, mesh.randomPointNear(rng, from, ROAM) ?? from);
  let [arrivals, failures] = [0, 0];
  ctx.game.events.on<NavAgentEvent>("nav.failed", () => failures++);
  ctx.game.events.on<NavAgentEvent>("nav.arrived", ({ id, goal }) => {
    arrivals++;
    sendOn(id, goal);
  });
  for (let i = 0; i < count; i++) {
    const position = mesh.randomPoint(rng);
    sendOn(ctx.scene.entity.spawn("walker", { position }), position);
  }
  return {
    tick: () => cpuTimed(() => void step(1 / HZ)),
    arrivals() {
      const lost = ctx.scene.entity.list().find(({ position }) => !mesh.closestPoint(position, 0.001));
      if (lost) throw new Error(`${lost.id} left the mesh.`);
      if (failures > count / 100) throw new Error(`${failures} of ${count} agents gave up.`);
      return arrivals;
    },
  };
}

function pillaredFloor(side: number): NavMeshData {
  const row = side + 1;
  const vertices = Array.from({ length: row * row }, (_, at) => [
    (at % row) * SQUARE,
    0,
    Math.floor(at / row) * SQUARE,
  ]);
  const polygons: number[][] = [];
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      const at = z * row + x;
      if (x % 3 !== 1 || z % 3 !== 1) polygons.push([at, at + 1, at + row + 1, at + row]);
    }
  }
  return { version: 1, vertices: vertices.flat(), polygons };
}
