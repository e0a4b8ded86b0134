import { expect, test } from "bun:test";
import { cartridge } from "./cartridge.js";
import { BOLT, drafting, QUIET } from "./spec.fixture.js";
import { validateCartridge } from "./validate.js";

const bolt = (patch) => ({ weapons: { bolt: { ...BOLT, ...patch } } });
const upgrade = (effect, rest = {}) => ({ ...bolt({}), progression: drafting({ effect, ...rest }) });
const waves = (wave) => ({ spawning: { ...QUIET.spawning, director: { waves: [wave] } } });
const HEAL = { kind: "statBonus", stat: "health", amount: 1 };

test.each([
  [
    waves({ budget: 1, entries: [{ id: "toString" }] }),
    'waves[0].entries[0].id is "toString", which is not in enemies',
  ],
  [waves({ budget: -1, entries: [{ id: "rat" }] }), "budget"],
  [upgrade({ kind: "weaponLevel", weapon: "axe" }), 'effect.weapon is "axe"'],
  [upgrade({ kind: "fieldAdd", field: "luck", amount: 1 }), 'effect.field is "luck"'],
  [
    upgrade({ kind: "weaponLevel", weapon: "bolt" }, { maxStacks: 3 }),
    "maxLevel of 3, but its upgrades' maxStacks take it to 4",
  ],
  [upgrade(HEAL, { requires: ["none"] }), "none"],
  [{ progression: drafting({ id: "a", effect: HEAL }, { id: "a", effect: HEAL }) }, "an earlier upgrade"],
  [{ progression: { ...QUIET.progression, xp: { kind: "const", value: 0 } } }, "xp at level 1"],
  [bolt({ cooldownMs: { base: 100, perLevel: -50 } }), "weapons.bolt.cooldownMs at level 3 must be a positive"],
  [bolt({ damage: { table: [] } }), "weapons.bolt.damage.table"],
  [bolt({ startLevel: 0 }), "no upgrade unlocks it"],
  [bolt({ kind: "laser" }), "weapons.bolt.kind must be one of"],
  [bolt({ rnage: 1 }), 'The nearest is "range"'],
  [{ player: { ...QUIET.player, health: Number.NaN } }, "player.health must be a positive number"],
  [{ player: { ...QUIET.player, kind: "rat" } }, '"rat" is used twice'],
  [
    {
      xpGems: {
        ...QUIET.xpGems,
        rarityThresholds: [
          [1, "a"],
          [5, "b"],
        ],
      },
    },
    "must descend",
  ],
  [{ rules: { win: { kind: "custom" } } }, "rules.win.check must be a function"],
  [{ combat: undefined }, "combat must be an object"],
])("problem %# is found, alone and with its path", (patch, words) => {
  expect(validateCartridge({ ...QUIET, ...patch })).toEqual([expect.stringContaining(words)]);
});

test("a sound spec needs no presentation, and a bad one throws with all its problems", () => {
  expect(cartridge({ ...QUIET, name: "plain" }).game.name).toBe("plain");
  expect(() => cartridge({ ...QUIET, name: "bad", combat: {}, ...bolt({ speed: 0 }) })).toThrow(
    /contactRadius.*\n.*bolt\.speed/,
  );
});

test.each([
  [{ hud: { panels: [{ id: "a", items: [{ kind: "mana" }] }] } }, "hud.panels[0].items[0].kind"],
  [{ screens: { win: { title: "Yes", lines: [{ label: "Gold", source: "gold" }] } } }, "screens.win.lines[0].source"],
  [{ sounds: { kill: "pop" } }, "sounds.kill"],
  [{ panels: { Drat: () => null } }, '"Draft"'],
  [{ worldItem: { rarityStyle: { mythic: { color: "#fff" } } } }, "mythic"],
  [{ loop: {} }, "loop is the cartridge's own"],
  [{ commands: { begin: { apply() {} } } }, "commands.begin"],
  [{ camrea: {} }, '"camera"'],
])("a config's problem %# throws", (patch, words) => {
  expect(() => cartridge({ ...QUIET, name: "bad", ...patch })).toThrow(words);
});

test("the headless entries import neither React nor three", async () => {
  const entrypoints = ["spec", "runtime", "validate", "testkit"].map((name) => `${import.meta.dir}/${name}.ts`);
  const { outputs } = await Bun.build({ entrypoints, packages: "external", target: "node" });
  const code = (await Promise.all(outputs.map((output) => output.text()))).join("\n");
  expect([...new Set(code.match(/(?<=from ")(@[^/]+\/)?[^/"]+/g))]).toEqual(["@jgengine/core"]);
});
