import { expect } from "bun:test";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { walkAmongCoins } from "../../node/src/store/coinWalk.fixture.js";
import { ensureSchema, sqlWorldStore } from "./index.js";

postgresTest("a streamed world loses and doubles nothing through faults and restarts", async ({ pool }) => {
  await ensureSchema(pool);
  const coins = await walkAmongCoins(() => sqlWorldStore(pool, "world"));
  expect([coins.length, new Set(coins).size]).toEqual([8, 8]);
});
