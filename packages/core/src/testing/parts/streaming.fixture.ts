import { defineStreaming } from "../../game/defineStreaming.js";
import type { PartCase } from "./partCase.fixture.js";

const streaming = defineStreaming({
  radius: 1,
  generate: ({ x, z }) => [{ catalogId: "tree", position: [x, 0, z] }],
  populate: (ctx, { x, z }) => void ctx.scene.entity.spawn("elk", { position: [x, 0, z], meta: ctx.rng() }),
});

export const cases: PartCase[] = [
  {
    name: "streaming",
    game: { systems: [streaming.system] },
    tables: {
      "stream:loaded": "nobody",
      "stream:packed": "nobody",
      "stream:wanted": "nobody",
      "stream:paged": "nobody",
    },
    act: (ctx) => void ctx.scene.object.place("cairn", 1, 0, 1),
    more(ctx) {
      for (const userId of ["ann", "bob"]) ctx.scene.entity.setPose(userId, { position: [900, 0, 0] });
    },
    read: (ctx) => ctx.scene.object.inBox([0, 0, 0], [1, 0, 1]).map(({ catalogId }) => catalogId),
    sees: { host: ["tree", "cairn"] },
  },
];
