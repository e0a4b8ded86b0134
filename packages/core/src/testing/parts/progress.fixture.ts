import { defineFeed } from "../../gameplay/flow/defineFeed.js";
import { gamePhase, setGamePhase } from "../../gameplay/flow/gamePhase.js";
import { defineTriggers } from "../../gameplay/places/defineTriggers.js";
import { sphereRegion } from "../../gameplay/places/regions.js";
import { defineDraft } from "../../gameplay/progress/defineDraft.js";
import { defineLevels } from "../../gameplay/progress/defineLevels.js";
import { defineQuests } from "../../gameplay/progress/defineQuests.js";
import { defineUnlocks } from "../../gameplay/progress/defineUnlocks.js";
import { defineRace } from "../../gameplay/race/defineRace.js";
import { defineCards } from "../../gameplay/tabletop/defineCards.js";
import { defineTurns } from "../../gameplay/tabletop/defineTurns.js";
import { defineSpawnDirector } from "../../gameplay/waves/defineSpawnDirector.js";
import type { PartCase } from "./partCase.fixture.js";

const levels = defineLevels("hero", { xp: { kind: "const", value: 10 }, maxLevel: 9 });
const tech = defineUnlocks("tech", { smelting: {}, steel: { requires: ["smelting"] } });
const quests = defineQuests("story", { wolfhunt: { title: "Hunt", objectives: [{ deed: "kill", count: 2 }] } });
const draft = defineDraft("run", { upgrades: { haste: {}, might: {}, reach: { requires: ["haste"] } } });
const feed = defineFeed("log");
const triggers = defineTriggers("map", { cave: { region: sphereRegion([9, 0, 0], 1) } });
const cards = defineCards("rummy", {
  deck: { visibility: "hidden" },
  hand: { visibility: "owner" },
  table: { visibility: "public" },
});
const turns = defineTurns("rummy", { seconds: 1 });
const race = defineRace("cup", { checkpoints: [5, 20].map((x) => ({ center: [x, 0, 0], radius: 1 })) });
const director = defineSpawnDirector("night", {
  loop: true,
  waves: [{ budget: 2, budgetPerSecond: 2, duration: 1, entries: [{ id: "rat" }, { id: "bat" }] }],
});
const goTo = (x) => (ctx) => void ctx.scene.entity.setPose("ann", { position: [x, 0, 0] });

export const cases: PartCase[] = [
  {
    name: "levels",
    tables: { "levels:hero": "owner" },
    act: (ctx) => void levels.grant(ctx, "ann", 25),
    more: (ctx) => void levels.grant(ctx, "ann", 5),
    read: (ctx) => levels.get(ctx, "ann").level,
    sees: { host: 3, bob: 1 },
  },
  {
    name: "unlocks",
    tables: { "unlocks:tech": "owner" },
    act: (ctx) => void tech.unlock(ctx, "ann", "smelting"),
    more: (ctx) => void tech.unlock(ctx, "ann", "steel"),
    read: (ctx) => tech.list(ctx, "ann"),
    sees: { host: ["smelting"], bob: [] },
    secrets: ["smelting"],
  },
  {
    name: "quests",
    tables: { "quests:story": "owner" },
    act: (ctx) => void quests.accept(ctx, "ann", "wolfhunt"),
    more: (ctx) => quests.record(ctx, "ann", "kill", 2),
    read: (ctx) => quests.get(ctx, "ann", "wolfhunt").status,
    sees: { host: "active", bob: "available" },
    secrets: ["wolfhunt"],
  },
  {
    name: "an upgrade draft",
    tables: { "draft:run": "owner" },
    act: (ctx) => draft.earn(ctx, "ann", 2),
    more: (ctx) => void draft.choose(ctx, "ann", "haste"),
    read: (ctx) => [...draft.offer(ctx, "ann")].sort(),
    sees: { host: ["haste", "might"], bob: [] },
    secrets: ["might"],
  },
  {
    name: "the game's phase",
    tables: { phase: "all" },
    act: (ctx) => setGamePhase(ctx, "menu"),
    more: (ctx) => setGamePhase(ctx, "ended"),
    read: gamePhase,
    sees: { host: "menu" },
  },
  {
    name: "a feed",
    tables: { "feed:log": "all", "ownFeed:log": "owner" },
    act(ctx) {
      feed.push(ctx, "dawn");
      feed.push(ctx, "a whisper", { to: "ann" });
    },
    more: (ctx) => feed.push(ctx, "noon"),
    read: (ctx) => feed.recent(ctx, "ann").map(({ data }) => data),
    sees: { host: ["dawn", "a whisper"], bob: ["dawn"] },
    secrets: ["a whisper"],
  },
  {
    name: "triggers",
    game: { systems: [triggers.system] },
    tables: { "triggers:map": "nobody" },
    act: goTo(9),
    more: goTo(0),
    read: (ctx) => triggers.inside(ctx, "cave"),
    sees: { host: ["ann"], ann: [], bob: [] },
    secrets: ["cave"],
  },
  {
    name: "cards",
    tables: {
      'cards:["rummy","deck"]': "nobody",
      'cards:["rummy","hand"]': "owner",
      'cards:["rummy","table"]': "all",
      "cardCounts:rummy": "all",
    },
    act(ctx) {
      cards.set(ctx, "deck", ["the fool", "the tower", "the moon", "the star"]);
      cards.draw(ctx, "deck", ["hand", "ann"], 2);
      cards.move(ctx, "the fool", ["hand", "ann"], "table");
    },
    more(ctx) {
      cards.shuffle(ctx, "deck");
      cards.draw(ctx, "deck", "table");
    },
    read: (ctx) =>
      ["deck", ["hand", "ann"], "table"].map((pile) => `${cards.count(ctx, pile)}: ${cards.list(ctx, pile)}`),
    sees: {
      host: ["2: the moon,the star", "1: the tower", "1: the fool"],
      ann: ["2: ", "1: the tower", "1: the fool"],
      bob: ["2: ", "1: ", "1: the fool"],
    },
    secrets: ["the tower", "the moon", "the star"],
  },
  {
    name: "turns",
    game: { systems: [turns.system] },
    tables: { turns: "all" },
    act: (ctx) => turns.start(ctx, ["ann", "bob"]),
    more: (ctx) => void turns.end(ctx, "ann"),
    read: (ctx) => turns.current(ctx)?.userId,
    sees: { host: "ann" },
  },
  {
    name: "a race",
    game: { systems: [race.system] },
    tables: { races: "all", "racers:cup": "all", "racerPlaces:cup": "nobody" },
    act(ctx) {
      race.start(ctx, ["bob", "ann"]);
      goTo(9)(ctx);
    },
    more: goTo(30),
    read: (ctx) => race.standings(ctx).map(({ id, nextCheckpoint }) => `${id} ${nextCheckpoint}`),
    sees: { host: ["ann 1", "bob 0"] },
  },
  {
    name: "a spawn director",
    game: {
      loop: {
        onTick(ctx, dt) {
          for (const { entryId } of director.advance(ctx, dt, { alive: 0 })) ctx.scene.entity.spawn(entryId);
        },
      },
    },
    tables: { spawnDirectors: "all" },
    act: (ctx) => director.nextWave(ctx),
    more: (ctx) => director.raiseAlert(ctx, 1),
    read: (ctx) => director.view(ctx).wave,
    sees: { host: 2 },
  },
];
