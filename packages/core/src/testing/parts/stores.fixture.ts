import { defineKeyedStore } from "../../state/defineKeyedStore.js";
import type { PartCase } from "./partCase.fixture.js";

const diary = defineKeyedStore("diary", "", { private: true });

export const cases: PartCase[] = [
  {
    name: "wallets",
    tables: {},
    act: (ctx) => ctx.game.economy.grant("ann", "doubloons", 30),
    more: (ctx) => void ctx.game.economy.charge("ann", "doubloons", 1 + Math.floor(20 * ctx.rng())),
    read: (ctx) => ctx.game.economy.balance("ann", "doubloons"),
    sees: { host: 30, bob: 0 },
    secrets: ["doubloons"],
  },
  {
    name: "a private keyed store",
    tables: { "keyed:diary": "owner" },
    act: (ctx) => diary.write(ctx, "ann", "under the oak"),
    more: (ctx) => void diary.update(ctx, "ann", (text) => `${text}, two paces north`),
    read: (ctx) => diary.read(ctx, "ann"),
    sees: { host: "under the oak", bob: "" },
    secrets: ["under the oak"],
  },
];
