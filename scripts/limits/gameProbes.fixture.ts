import { defineGame } from "@jgengine/core";
import { defineDecisionGraph } from "@jgengine/core/ai";
import { defineCurrency } from "@jgengine/core/economy/currency";
import { defineLevels } from "@jgengine/core/gameplay";
import { createLootRegistry } from "@jgengine/core/items";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { runCommand } from "@jgengine/core/runtime/commandRunner";
import { createHostedGameRunner } from "@jgengine/core/runtime/hostedGameRunner";
import { createRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { chunkKeysAround } from "@jgengine/core/runtime/worldChunks";
import { parseSpriteAtlas } from "@jgengine/core/sprites";
import { createOrderQueue } from "@jgengine/core/world";
import { generateBuildingDistrict } from "@jgengine/core/world/buildings";
import { biomes, tilemap, voxel } from "@jgengine/core/world/features";
import { defineLeaderboard } from "../../packages/core/dist/gameplay/defineLeaderboard.js";
import { checkShape } from "../../packages/core/dist/physics/checkShape.js";
import { createScreenEffects } from "../../packages/core/dist/present/effects/screenEffects.js";
import { resolveStreetRules } from "../../packages/core/dist/world/city/streetRules.js";
import { checkPatch } from "../../packages/shell/src/audio/synthPatch.js";
import { contextOf, named, nested, text, throwing, times, verdict } from "./probing.fixture.js";

const GROUND = voxel({ height: 16, groundLevel: 8, hills: 0 });
const MOVE = { kind: "move", payload: { to: [1, 0, 0] }, policy: "append" };
const refusal = (outcome) => (outcome?.reason ? `\`${outcome.reason}\`` : true);
const scoped = (keysOf) => (count) => {
  const act = { scope: () => ({ chunkKeys: keysOf(count) }), apply: (snapshot) => snapshot };
  return verdict(runCommand(createRuntimeSnapshot({ gameId: "g", serverId: "s" }), { act }, "act", null, "ann"));
};

export const GAME_PROBES = {
  "A refusal's detail"(length) {
    const { game } = contextOf({ commands: { act: { apply: () => ({ reason: "no", detail: text(length) }) } } });
    return game.commands.run("act").detail.length === length || "cut";
  },
  "Nesting of a value in state": throwing(/nest/, (levels) => contextOf().game.store.set("a", nested(levels))),
  "A coordinate": throwing(/within/, (x) => contextOf().scene.entity.spawn("a", { position: [-x, 0, x] })),
  "The speed of game time": throwing(/setSpeed/, (speed) => contextOf().time.setSpeed(speed)),
  "Runs of one timer in a step"(owed) {
    const ctx = contextOf({ simulation: { hz: 10 } });
    let runs = 0;
    ctx.time.every(0.1 / owed, () => void runs++);
    ctx.sim.advance(0.1);
    return runs === owed || "dropped";
  },
  "Rings of chunks around a point": throwing(/rings/, (rings) => chunkKeysAround([0, 0, 0], rings)),
  "An amount of a defined currency": throwing(/gems/, (amount) =>
    contextOf().game.economy.grant("a", defineCurrency({ id: "gems" }), amount),
  ),
  "Slots of an inventory": throwing(/slots/, (slots) => contextOf({ inventories: { bag: { slots } } })),
  "An item's `stack`": throwing(/stack/, (stack) => {
    const { player } = contextOf({ inventories: { bag: { slots: 1 } }, content: { itemById: () => ({ stack }) } });
    player.inventory.put("bag", "ore", 1);
  }),
  "Picks of one roll for loot": throwing(/could pick/, (rolls) =>
    createLootRegistry([{ id: "a", rolls, entries: [{ currency: "gold" }] }], defineGame({ name: "g" })),
  ),
  Levels: throwing(/maxLevel/, (maxLevel) => defineLevels("a", { xp: { kind: "linear", base: 1, per: 1 }, maxLevel })),
  "Nodes of a decision graph": throwing(/more than/, (count) =>
    defineDecisionGraph("a", {
      actions: { rest: () => "done" },
      root: { type: "sequence", children: times(count - 1, () => ({ type: "action", name: "rest" })) },
    }),
  ),
  "A unit's orders"(count) {
    const orders = createOrderQueue();
    return refusal(times(count, () => orders.issue(MOVE)).find(Boolean));
  },
  "An order's waypoints": (count) =>
    refusal(createOrderQueue().issue({ kind: "patrol", payload: { waypoints: times(count, (x) => [x, 0, 0]) } })),
  "A player's queued inputs"(count) {
    const runner = createHostedGameRunner({ definition: defineGame({ name: "g", simulation: { hz: 1000 } }) });
    const { game, sim } = runner.context();
    runner.join("ann");
    times(count, (at) => runner.input("ann", { tick: at === 0 ? 3 : 2, held: [at === 0 ? "last" : "early"] }));
    while (sim.tick() < 4) runner.tick(0.001);
    return game.players.input("ann").held[0] === "last" || "due last is dropped";
  },
  "Players, and chunks, of a scope": scoped((count) => times(count)),
  "A key in a scope": scoped((length) => [text(length)]),
  "Pushes at points of a body in a step": throwing(/pushes at/, (count) => {
    const { scene, physics } = contextOf({
      physics: { backend: createPhysicsWorldBackend() },
      content: { entityById: () => ({ body: { shape: { kind: "sphere", radius: 1 }, mass: 1 } }) },
    });
    scene.entity.spawn("crate", { id: "a" });
    times(count, () => physics.applyImpulse("a", [1, 0, 0], [0, 1, 0]));
  }),
  "Screen effects at once"(count) {
    const effects = createScreenEffects();
    for (const label of times(count)) effects.add({ kind: "flash", label });
    return effects.composite().length === count || "oldest goes";
  },
  "The speed of an impulse": throwing(/motion.impulse/, (speed) => contextOf().player.motion.impulse(speed)),
  Biomes: throwing(/count of biomes/, (count) => biomes({ biomes: times(count, (at) => ({ id: `${at}` })) })),
  "Buildings of a district or a city": throwing(/rows/, (rows) => generateBuildingDistrict({ rows, columns: 1 })),
  "A side of a `tilemap`": throwing(/tiles each way/, (side) => tilemap({ map: ".".repeat(side) })),
  "Kinds of voxel block": throwing(/kinds/, (count) => voxel({ blocks: named(count - 6, { color: "#fff" }) })),
  "Blocks of one `fill`": throwing(/to fill/, (count) =>
    GROUND.fill(contextOf({ world: GROUND }), [1, 15, 0], [count, 15, 0], null),
  ),
  "A ray through voxels": throwing(/maxDistance/, (maxDistance) =>
    GROUND.raycast(contextOf({ world: GROUND }), { origin: [0, 12, 0], direction: [0, -1, 0], maxDistance }),
  ),
  "Frames that an atlas's clips play": throwing(/in all/, (count) =>
    parseSpriteAtlas({
      frames: [{ frame: { x: 0, y: 0, w: 1, h: 1 } }],
      animations: { a: [0], b: Array(count - 1).fill(0) },
    }),
  ),
  "The stat of `defineLeaderboard`": throwing(/a stat has/, (length) => defineLeaderboard(text(length))),
  "The `count` of an entry of loot": throwing(/count/, (count) =>
    createLootRegistry([{ id: "a", entries: [{ currency: "gold", count }] }], defineGame({ name: "g" })),
  ),
  "A size, mass or speed in physics": throwing(/radius/, (radius) => checkShape("a", { kind: "sphere", radius })),
  "A side of a heightfield": throwing(/rows/, (rows) =>
    checkShape("a", { kind: "heightfield", rows, columns: 2, heights: Array(2 * rows).fill(0), width: 1, depth: 1 }),
  ),
  "A side of a city": throwing(/size.w/, (w) => resolveStreetRules("city", { size: { w, d: 200 } })),
  "A synthesized voice, and its delay": throwing(/duration/, (seconds) =>
    checkPatch("a", { voices: [{ kind: "tone", freq: 440, duration: seconds, delay: seconds }] }),
  ),
};
