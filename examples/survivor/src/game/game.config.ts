import { flat } from "@jgengine/core";
import { deriveJgTheme, SettingsButton } from "@jgengine/react";
import type { CartridgeConfig } from "@jgengine/shell/cartridge";
import { entityModels } from "./creatures.js";
import { groundColor, MOOR_SIZE, objectModels, plantMoor, sceneryEntry } from "./moor.js";
import { audio } from "./sounds.js";

const bite = (damage: number) => ({ damage, intervalSeconds: 0.9 });
const raise = (weapon: string) => ({ kind: "weaponLevel", weapon }) as const;
const multiply = (field: string, factor: number) => ({ kind: "fieldMultiply", field, factor }) as const;
const lines = [
  { label: "Survived", source: "time" },
  { label: "Level", source: "level" },
  { label: "Banished", source: "kills", accent: true },
] as const;

export const config: CartridgeConfig = {
  name: "survivor",
  flow: { start: "gate", countdownSeconds: 3, restart: true, onReset: plantMoor },
  player: { kind: "keeper", health: 100, walkSpeed: 5.2 },
  enemies: {
    slime: { label: "a slime", health: 10, walkSpeed: 2, xp: 1, contact: bite(5), color: "#8cf25a" },
    bat: { label: "a bat", health: 6, walkSpeed: 3.9, xp: 1, contact: bite(4), color: "#c58bff" },
    shroom: { label: "a toadstool", health: 40, walkSpeed: 2.2, xp: 3, contact: bite(9), color: "#ff6b6b" },
    ghost: { label: "a ghost", health: 55, walkSpeed: 3.3, xp: 4, contact: bite(10), color: "#cfeeff" },
    golem: { label: "a golem", health: 380, walkSpeed: 1.8, xp: 20, contact: bite(24), color: "#ff9d42" },
  },
  combat: { contactRadius: 1 },
  spawning: {
    placement: { kind: "ring", radius: 19 },
    director: {
      maxAlive: 140,
      escalationPerSecond: 0.03,
      waves: [
        { duration: 25, budget: 8, budgetPerSecond: 1, entries: [{ id: "slime" }] },
        {
          duration: 35,
          budget: 16,
          budgetPerSecond: 1.8,
          entries: [
            { id: "slime", weight: 3 },
            { id: "bat", weight: 2 },
            { id: "shroom", cost: 3 },
          ],
        },
        {
          duration: 45,
          budget: 40,
          budgetPerSecond: 5,
          entries: [
            { id: "slime", weight: 3 },
            { id: "bat", weight: 3 },
            { id: "shroom", cost: 3, weight: 2 },
            { id: "ghost", cost: 4 },
          ],
        },
        {
          duration: 45,
          budget: 60,
          budgetPerSecond: 10,
          entries: [
            { id: "slime", weight: 3 },
            { id: "bat", weight: 4 },
            { id: "shroom", cost: 3, weight: 3 },
            { id: "ghost", cost: 4, weight: 3 },
            { id: "golem", cost: 15, weight: 0.6 },
          ],
        },
        {
          budget: 110,
          budgetPerSecond: 17,
          entries: [
            { id: "bat", weight: 5 },
            { id: "ghost", cost: 4, weight: 5 },
            { id: "golem", cost: 15 },
          ],
        },
      ],
    },
  },
  weapons: {
    spark: {
      kind: "projectile",
      label: "Spark",
      range: 9,
      speed: 18,
      count: { table: [1, 2, 2, 3, 4] },
      damage: { base: 10, perLevel: 3 },
      cooldownMs: { base: 620, perLevel: -60 },
      maxLevel: 5,
      fxColor: "#fff0b0",
      fxEmissive: "#ffab2e",
      sound: "spark",
    },
    blades: {
      kind: "orbit",
      label: "Moon blades",
      blades: { base: 2, perLevel: 1 },
      radius: { base: 2.3, perLevel: 0.2 },
      hitRadius: 0.9,
      angularSpeed: 3.4,
      damage: { base: 6, perLevel: 1.5 },
      cooldownMs: 300,
      startLevel: 0,
      maxLevel: 5,
      fxColor: "#b8f4ff",
      fxEmissive: "#2ea8ff",
      sound: "slice",
    },
    nova: {
      kind: "pulse",
      label: "Nova",
      radius: { base: 5.5, perLevel: 0.7 },
      durationSeconds: 0.7,
      damage: { base: 30, perLevel: 11 },
      cooldownMs: { base: 2800, perLevel: -250 },
      startLevel: 0,
      maxLevel: 5,
      fxColor: "#ff8ad8",
      fxEmissive: "#b03cff",
      sound: "nova",
    },
  },
  fields: { magnetRadius: 4, damageMultiplier: 1, speedMultiplier: 1 },
  xpGems: {
    collectRadius: 0.7,
    pullSpeed: 13,
    rarityThresholds: [
      [15, "epic"],
      [3, "rare"],
    ],
    defaultRarity: "common",
  },
  progression: {
    xp: { kind: "geometric", base: 4, ratio: 1.27, round: "floor" },
    maxLevel: 30,
    draft: {
      choices: 3,
      upgrades: [
        {
          id: "spark",
          icon: "✦",
          label: "Spark",
          description: "More sparks, hotter and sooner.",
          weight: 2,
          maxStacks: 4,
          effect: raise("spark"),
        },
        {
          id: "blades",
          icon: "☾",
          label: "Moon blades",
          description: "Blades circle you. Each rank adds one.",
          weight: 3,
          maxStacks: 5,
          effect: raise("blades"),
        },
        {
          id: "nova",
          icon: "◎",
          label: "Nova",
          description: "A blast that hurts most up close.",
          weight: 3,
          maxStacks: 5,
          effect: raise("nova"),
        },
        {
          id: "heart",
          icon: "♥",
          label: "Stout heart",
          description: "25 more health.",
          maxStacks: 5,
          effect: { kind: "statBonus", stat: "health", amount: 25 },
        },
        {
          id: "oil",
          icon: "▲",
          label: "Lamp oil",
          description: "All weapons deal 15% more.",
          maxStacks: 5,
          effect: multiply("damageMultiplier", 1.15),
        },
        {
          id: "boots",
          icon: "»",
          label: "Light boots",
          description: "Walk 10% faster.",
          maxStacks: 3,
          effect: multiply("speedMultiplier", 1.1),
        },
        {
          id: "magnet",
          icon: "◆",
          label: "Lodestone",
          description: "Draw gems from 2 m further.",
          maxStacks: 3,
          effect: { kind: "fieldAdd", field: "magnetRadius", amount: 2 },
        },
        {
          id: "tea",
          icon: "✚",
          label: "Hot tea",
          description: "Heal 60 now.",
          weight: 0.6,
          requires: ["heart"],
          effect: { kind: "custom", apply: (ctx, run) => ctx.scene.entity.stats.delta(run.playerId, "health", 60) },
        },
      ],
    },
  },
  rules: { win: { kind: "survive", seconds: 180 }, lose: { kind: "playerDeath" } },
  sounds: { kill: "pop", pickup: "gem", levelUp: "level", hurt: "hurt", won: "dawn", lost: "dusk" },

  theme: deriveJgTheme({ surface: "#1b1d3a", accent: "#ffc857", displayFont: "Georgia", radius: 12 }),
  hud: {
    panels: [
      {
        id: "vitals",
        label: "Vitals",
        items: [{ kind: "vital", stat: "health", label: "Health", tone: "#ff5d73" }, { kind: "xp" }],
      },
      {
        id: "weapons",
        label: "Weapons",
        bare: true,
        items: [{ kind: "abilityBar", icons: { spark: "✦", blades: "☾", nova: "◎" } }],
      },
      {
        id: "night",
        label: "The night",
        anchor: "top-right",
        items: [
          { kind: "timer", label: "Dawn in" },
          { kind: "score", source: "kills", label: "Banished" },
        ],
      },
      {
        id: "settings",
        label: "Settings",
        anchor: "top-right",
        bare: true,
        items: [{ kind: "component", Component: SettingsButton }],
      },
    ],
  },
  screens: {
    start: {
      title: "Last Lantern",
      subtitle:
        "Keep the flame alive until dawn.\nWalk with WASD, a stick or your thumb.\nYour weapons fire by themselves.",
      buttonLabel: "Light the lantern",
    },
    win: { title: "Dawn breaks", subtitle: "The lantern still burns.", lines },
    lose: { title: "The light goes out", buttonLabel: "Try again", lines },
  },

  world: flat({ bounds: { w: MOOR_SIZE, d: MOOR_SIZE } }),
  content: { objectById: sceneryEntry },
  camera: { rig: "topDown", distance: 25, tilt: 0.9 },
  entityModels,
  objectModels,
  ground: { color: groundColor, cellSize: 1.2, margin: 40 },
  environment: {
    skyColor: "#171a33",
    horizonColor: "#1c2148",
    ambientColor: "#8f9cff",
    ambientIntensity: 1.1,
    sunColor: "#b9d0ff",
    sunIntensity: 1.5,
    sunDirection: [-0.5, 0.8, 0.45],
    fogNear: 32,
    fogFar: 85,
  },
  lights: { budget: 1, entities: { keeper: { position: [0, 3.6, 0], color: "#ffb85c", intensity: 85, range: 16 } } },
  postProcessing: { bloom: { threshold: 0.8, intensity: 0.7 }, vignette: true, antialias: true },
  healthBars: { filter: (_, { name }) => name === "golem" },
  audio,
};
