import { defineStructure } from "../../entries/world.js";
import type { PartCase } from "./partCase.fixture.js";

const fort = defineStructure("fort", { debris: () => null });

export const cases: PartCase[] = [
  {
    name: "a structure",
    tables: { "structure:fort": "nobody" },
    act(ctx) {
      for (const [y, instanceId] of ["post", "beam", "roof"].entries()) {
        ctx.scene.object.place("block", 5, y, 5, { instanceId });
        fort.add(ctx, instanceId, { anchored: y === 0, links: fort.ids(ctx).slice(0, 1) });
      }
    },
    more: (ctx) => void fort.remove(ctx, "beam"),
    read: (ctx) => fort.ids(ctx),
    sees: { host: ["beam", "post", "roof"], ann: [], bob: [] },
  },
];
