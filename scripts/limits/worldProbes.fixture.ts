import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { createNavMesh } from "@jgengine/core/nav/navMesh";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { runCommand } from "@jgengine/core/runtime/commandRunner";
import { createEmptyPlayerRow, createRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { environment, scatter, voxel } from "@jgengine/core/world/features";
import { defineTerritory } from "../../packages/core/dist/host/territory/defineTerritory.js";
import { createVehicleBody } from "../../packages/core/dist/movement/vehicles/createVehicleBody.js";
import { ParticleField } from "../../packages/core/dist/present/effects/particleField.js";
import { bakeNavMesh } from "../../packages/navbake/src/bakeNavMesh.js";
import { dropGem } from "../../packages/shell/src/cartridge/rules/gems.js";
import { createFloatText } from "../../packages/shell/src/effects/floatText.js";
import { createTelegraphs } from "../../packages/shell/src/effects/telegraphs.js";
import { contextOf, throwing, times } from "./probing.fixture.js";

/** Makes changes to a town's land in turn, until one is refused. */
const zoning = (changesOf) => (count) => {
  const land = defineTerritory({
    cellSize: 1,
    chunkSize: 64,
    currency: { id: "gold" },
    price: () => 0,
    maxFootprintSide: 64,
  });
  let snapshot = createRuntimeSnapshot({ gameId: "g", serverId: "s", players: { ann: createEmptyPlayerRow("ann") } });
  for (const change of changesOf(count, land)) {
    snapshot = change(snapshot);
    if (snapshot.reason) return `\`${snapshot.reason}\``;
  }
  return true;
};

const baking = (optionsOf) => (count) =>
  bakeNavMesh(optionsOf(count)).then(
    () => true,
    ({ code }) => `\`${code}\``,
  );
const floor = (x, y, z) => ({ positions: [x, y, z, x, y, z + 4, x + 4, y, z] });

export const WORLD_PROBES = {
  "Voxel chunks whose solids are listed": throwing(/smaller area/, (count) =>
    // A search reaches 9 m back and 8 m on, so this is one row of chunks.
    voxel({ height: 16, groundLevel: 1, hills: 0 }).solidsNear(9, 9, 16 * count - 9, 7),
  ),
  "Scatter cells whose solids are listed": throwing(/smaller area/, (count) => {
    const area = { position: [0, 0], w: 6 * count, d: 6 };
    environment({ vegetation: scatter({ density: 1, area, minHeight: 1000 }) }).solidsNear(-1e6, -1e6, 1e6, 1e6);
  }),
  "Gems of a cartridge"(count) {
    const play = { ctx: contextOf({}), spec: { xpGems: { rarityThresholds: [], defaultRarity: "plain" } } };
    for (let x = 0; x < count; x++) dropGem(play, [x, 0, 0], 1);
    return play.ctx.scene.entity.ids().length === count || "merged";
  },
  "Listeners that set each other off"(count) {
    const errors = [];
    const { ctx } = createHeadlessRunner({
      definition: defineGame({ name: "g" }),
      onError: (error) => errors.push(error),
    });
    ctx.game.events.on("echo", (left) => void (left > 0 && ctx.game.events.emit("echo", left - 1)));
    ctx.game.events.emit("echo", count);
    return errors.length === 0 || /stopped/.exec(errors[0].message)?.[0];
  },
  "Polygons that a path searches"(count) {
    const vertices = times(count + 1, (x) => [x, 0, 0, x, 0, 1]).flat();
    const polygons = times(count, (x) => [2 * x, 2 * x + 2, 2 * x + 3, 2 * x + 1]);
    return (
      createNavMesh({ version: 1, vertices, polygons }).findPath([0.5, 0, 0.5], [count - 0.5, 0, 0.5]).reason ?? true
    );
  },
  "A player's cells of land": zoning((count, land) =>
    [
      { x: 0, z: 0, width: 64, depth: 63 },
      { x: 0, z: 63, width: 63 },
      { x: 63, z: 63, width: count - 4095 },
    ].map((footprint) => (snapshot) => land.claim(snapshot, "ann", footprint, 0)),
  ),
  "Editors of one owner's land": zoning((count, land) =>
    times(count).map((editor) => (snapshot) => land.setRole(snapshot, "ann", editor, "editor")),
  ),
  "Owners for whom one user edits": zoning((count, land) =>
    times(count).map((owner) => (snapshot) => land.setRole(snapshot, owner, "ann", "editor")),
  ),
  // As a command, since its scope names a row for each of the two.
  "A user id in a role on land"(length) {
    const [land, owner, editor] = [defineTerritory(), "a".repeat(length), "b".repeat(length)];
    const give = {
      scope: () => land.roleScope(owner, editor),
      apply: (snapshot) => land.setRole(snapshot, owner, editor, "editor"),
    };
    const result = runCommand(createRuntimeSnapshot({ gameId: "g", serverId: "s" }), { give }, "give", null, owner);
    return result.ok ? land.roleOn(result.snapshot, owner, editor) === "editor" : `\`${result.reason}\``;
  },
  "A vehicle's speed"(speed) {
    const vehicles = { buggy: createVehicleBody() };
    const { scene, sim } = contextOf({
      simulation: { hz: 60 },
      physics: { backend: createPhysicsWorldBackend(), vehicles, gravity: 0 },
    });
    scene.entity.spawn("buggy", { id: "car", position: [0, 500, 0] });
    scene.entity.update("car", { velocity: [0, 0, speed] });
    sim.advance(1 / 60);
    const now = Math.hypot(...scene.entity.get("car").velocity);
    return Math.abs(now - speed) < 0.01 || (Math.abs(now - speed + 1) < 0.01 && "held");
  },
  // No area is one column more, so the next is one row more.
  "Columns of a navmesh bake": baking((columns) => ({
    cellSize: 0.25,
    triangles: [floor(0, 0, 0), floor(2000 / 4 - 4, 0, Math.ceil(columns / 2000) / 4 - 4)],
  })),
  // A bake adds two layers below a level and one above.
  "Layers of a navmesh bake": baking((layers) => ({
    cellHeight: 0.125,
    triangles: [floor(0, 0, 0), floor(0, (layers - 3) / 8, 0)],
  })),
  "Particle bursts waiting for a frame"(count) {
    const field = new ParticleField(2000);
    times(count, () => field.burst({ config: {}, count: 1 }));
    field.advance(0.001, [0, 0, 0], {});
    return field.pool.count === count || (field.pool.count === count - 1 && "dropped");
  },
  "Floating texts at once"(count) {
    const [ctx, shown, { document }] = [contextOf(), [], globalThis];
    globalThis.document = { createElement: () => ({ dataset: {}, style: {} }) };
    try {
      createFloatText(ctx, {}, { appendChild: (element) => shown[shown.push(element) - 1] });
      for (const text of times(count))
        ctx.game.events.emit("entity.floatText", { position: [0, 0, 0], text, kind: "info" });
    } finally {
      if (document) globalThis.document = document;
      else delete globalThis.document;
    }
    const texts = shown.map(({ textContent }) => textContent);
    return texts.includes(`n${count - 1}`) && (texts.includes("n0") || "oldest goes");
  },
  "A cell of land, from the origin": zoning((x, land) => [(snapshot) => land.claim(snapshot, "ann", { x, z: -x }, 0)]),
  // Each mark is known by its radius. The second ends first.
  "Telegraphs at once"(count) {
    const ctx = contextOf();
    const { object } = createTelegraphs(ctx);
    times(count, (at) => {
      const shape = { kind: "circle", radius: at + 1 };
      ctx.game.events.emit("combat.telegraph", { at: [0, 0, 0], shape, rotationY: 0, windupMs: at === 1 ? 10 : 900 });
    });
    const radii = new Set(object.geometry.attributes.form.array.filter((_, at) => at % 3 === 0));
    return radii.has(1) && radii.has(count) && (radii.has(2) || "ends first goes");
  },
};
