import { defineAbilities, defineProjectiles, defineTargeting } from "../../game/combatParts.js";
import { defineCooldowns } from "../../gameplay/combat/cooldowns.js";
import type { PartCase } from "./partCase.fixture.js";

const stats = { health: { max: 10 }, mana: { max: 10 } };
const content = { entityById: (kind) => (kind === "arrow" ? null : { stats }) };
const healthOf = (ctx, id) => ctx.scene.entity.stats.get(id, "health")?.current;
const hurt = (ctx, to, amount) => void ctx.scene.entity.effect({ from: "ann", to, effect: "damage", amount });
const spawnOrc = (ctx, id, z) => ctx.scene.entity.spawn("orc", { id, position: [5, 0, z] });

const cooldowns = defineCooldowns("moves");
const abilities = defineAbilities({
  curse: {
    target: "entity",
    range: 9,
    castSeconds: 1,
    cooldownSeconds: 5,
    cost: { mana: 4 },
    apply: (ctx, { targetId }) => hurt(ctx, targetId, 9 * ctx.rng()),
  },
});
const projectiles = defineProjectiles({ arrow: { speed: 8, gravity: -1, amount: 4 } });
const shoot = (ctx) => void projectiles.fire(ctx, "arrow", { from: "ann", origin: [5, 1.5, 0], direction: [0, 0, 1] });
const targeting = defineTargeting({ id: "foes", range: 20 });

export const cases: PartCase[] = [
  {
    name: "effects and death",
    game: { content },
    tables: {},
    act: (ctx) => hurt(ctx, "bob", 4),
    more: (ctx) => hurt(ctx, "bob", 9),
    read: (ctx) => [healthOf(ctx, "bob"), ctx.scene.entity.isDead("bob")],
    sees: { host: [6, false] },
  },
  {
    name: "cooldowns",
    tables: { "cooldowns:game:moves": "owner", "entity:cooldowns:game:moves": "nobody" },
    act(ctx) {
      for (const id of ["ann", spawnOrc(ctx, "orc", 0)]) cooldowns.start(ctx, id, "vanish", 1);
    },
    // A restored world must drop the orc's row although nothing has read the table yet.
    more: (ctx) => void ctx.scene.entity.despawn("orc"),
    read: (ctx) => ["ann", "orc"].map((id) => cooldowns.readyIn(ctx, id, "vanish") > 0),
    sees: { host: [true, true], ann: [true, false], bob: [false, false] },
    secrets: ["vanish"],
  },
  {
    name: "abilities",
    game: { content, systems: [abilities.system] },
    tables: { casts: "owner", "cooldowns:ability": "owner", "entity:cooldowns:ability": "nobody" },
    act: (ctx) => void abilities.cast(ctx, "ann", "curse", { targetId: "bob" }),
    more: (ctx) => void abilities.cast(ctx, spawnOrc(ctx, "orc", 0), "curse", { targetId: "ann" }),
    read: (ctx) => [abilities.casting(ctx, "ann")?.abilityId, healthOf(ctx, "bob")],
    sees: { host: ["curse", 10], bob: [undefined, 10] },
  },
  {
    name: "projectiles",
    game: { content, systems: [projectiles.system] },
    tables: { "entity:projectiles": "nobody" },
    act(ctx) {
      spawnOrc(ctx, "orc", 9);
      shoot(ctx);
    },
    more: shoot,
    read: (ctx) =>
      ctx.scene.entity.list().flatMap(({ name, position }) => (name === "arrow" ? Math.round(position[2]) : [])),
    sees: { host: [2] },
  },
  {
    name: "targeting",
    game: { content, systems: [targeting.system] },
    tables: { "targets:foes": "owner", "entity:targets:foes": "nobody" },
    act: (ctx) => void targeting.set(ctx, "ann", spawnOrc(ctx, "orc", 3)),
    more: (ctx) => void targeting.cycle(ctx, "ann"),
    read: (ctx) => [targeting.get(ctx, "ann"), targeting.best(ctx, "ann")],
    sees: { host: ["orc", "bob"], bob: [null, "bob"] },
  },
];
