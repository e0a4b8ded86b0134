import { bootCartridge, tickCartridge } from "./testkit.js";

const contact = { damage: 10, intervalSeconds: 1 };

/** No weapons, and waves that send nothing. Each level costs 10. */
export const QUIET = {
  player: { kind: "hero", health: 100, walkSpeed: 5 },
  enemies: {
    rat: { health: 10, walkSpeed: 2, xp: 1, contact },
    post: { health: 1000, walkSpeed: 0, xp: 10, contact, behavior: "none" },
  },
  combat: { contactRadius: 1 },
  spawning: { director: { waves: [{ budget: 0, entries: [{ id: "rat" }] }] }, placement: { kind: "ring", radius: 12 } },
  weapons: {},
  progression: { xp: { kind: "const", value: 10 }, maxLevel: 9, draft: { choices: 3, upgrades: [] } },
  fields: { magnetRadius: 3, damageMultiplier: 1, speedMultiplier: 1 },
  xpGems: {
    collectRadius: 0.5,
    pullSpeed: 10,
    rarityThresholds: [
      [10, "epic"],
      [3, "rare"],
    ],
    defaultRarity: "common",
  },
  rules: {},
};

export const BOLT = { kind: "projectile", range: 8, speed: 10, damage: 10, cooldownMs: 1000, maxLevel: 3 };
export const rats = (budget, budgetPerSecond = 0) => ({
  ...QUIET.spawning,
  director: { waves: [{ budget, budgetPerSecond, entries: [{ id: "rat" }] }] },
});
export const drafting = (...upgrades) => ({
  ...QUIET.progression,
  draft: { choices: 3, upgrades: upgrades.map((upgrade, i) => ({ id: `u${i}`, label: "Up", ...upgrade })) },
});

export function play(patch = {}) {
  const { ctx, cart } = bootCartridge({ ...QUIET, ...patch });
  const { entity } = ctx.scene;
  return {
    ctx,
    cart,
    entity,
    run: cart.run(ctx),
    tick: (seconds, step?) => tickCartridge(ctx, cart, seconds, step),
    put: (kind, x, z, meta?) => entity.spawn(kind, { position: [x, 0, z], meta }),
    health: (id = "player") => entity.stats.get(id, "health").current,
    all: (kind) => entity.list().filter(({ name }) => name === kind),
  };
}
