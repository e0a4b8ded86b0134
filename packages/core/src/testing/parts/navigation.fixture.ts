import { defineNavAgents } from "../../ai/nav/agents/defineNavAgents.js";
import { createNavMesh } from "../../ai/nav/createNavMesh.js";
import { planOf } from "../../ai/nav/plans.fixture.js";
import type { PartCase } from "./partCase.fixture.js";

const links = [{ id: "secret-tunnel", from: [5, 0, 5], to: [11, 0, 5] }];
const mesh = createNavMesh({ ...planOf(["...##.", "##.##.", "...##."], { size: 2 }), links });
const agents = defineNavAgents({ mesh, plansPerTick: 1 });
const IDS = ["ant", "bee", "cat"];
const IDLE = ["idle", "idle", "idle"];

export const cases: PartCase[] = [
  {
    name: "navigation agents",
    game: { systems: [agents.system] },
    tables: { "entity:navTrips:nav": "nobody", "entity:navRests:nav": "nobody" },
    act(ctx) {
      for (const [i, id] of IDS.entries()) ctx.scene.entity.spawn("bug", { id, position: [1 + 2 * i, 0, 1] });
      agents.moveTo(ctx, "ant", [11, 0, 1]);
      agents.moveTo(ctx, "bee", [50, 0, 50]);
      agents.moveTo(ctx, "cat", [1, 0, 1.5]);
    },
    more(ctx) {
      agents.moveTo(ctx, "bee", mesh.randomPoint(ctx.rng));
      agents.stop(ctx, "cat");
    },
    read: (ctx) => IDS.map((id) => agents.status(ctx, id)),
    sees: { host: ["moving", "failed", "moving"], ann: IDLE, bob: IDLE },
    secrets: ["secret-tunnel"],
  },
];
