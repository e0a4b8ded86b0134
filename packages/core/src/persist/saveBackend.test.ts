import { expect, test } from "bun:test";
import { join } from "node:path";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { indexedDbSaveBackend } from "../entries/saveStore.js";

/** Opens a page with the save store's module as `saves`, on an origin of its own so that it has storage. */
async function withPage(browser, work) {
  const { outputs } = await Bun.build({ entrypoints: [join(import.meta.dir, "../entries/saveStore.ts")] });
  const html = '<script type="module">import * as saves from "/saves.js"; window.saves = saves;</script>';
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: ({ url }) =>
      url.endsWith(".js") ? new Response(outputs[0]) : new Response(html, { headers: { "content-type": "text/html" } }),
  });
  try {
    const page = await browser.newPage();
    await page.goto(server.url.href);
    await work(page);
  } finally {
    await server.stop(true);
  }
}

const saveThenRead = (page, backend, value) =>
  page.evaluate(
    async ([backend, value]) => {
      const store = saves.createSaveStore({ backend: saves[backend](), initial: "none", mode: "manual", onError() {} });
      await store.load();
      const loaded = store.value().slice(0, 20);
      // Random text, because a browser may compress what it stores.
      const noise = () => Array.from({ length: value }, () => Math.random().toString(36).slice(2)).join("");
      store.set(typeof value === "number" ? `large${noise()}` : value);
      return [loaded, (await store.save()).reason ?? "ok", (await store.slots()).slots];
    },
    [backend, value],
  );

browserTest(
  "a browser's stores keep a save through a reload, and keep the old one when their quota is full",
  (browser) =>
    withPage(browser, async (page) => {
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.overrideQuotaForOrigin", {
        origin: new URL(page.url()).origin,
        quotaSize: 1_000_000,
      });
      for (const backend of ["localStorageSaveBackend", "indexedDbSaveBackend"]) {
        expect(await saveThenRead(page, backend, "first")).toEqual(["none", "ok", ["default"]]);
        await page.reload();
        expect(await saveThenRead(page, backend, 1_100_000)).toEqual(["first", "quota-exceeded", ["default"]]);
        await page.reload();
        expect(await saveThenRead(page, backend, "last")).toEqual(["first", "ok", ["default"]]);
      }
    }),
  90_000,
);

test("where there is no IndexedDB its backend can be made, and a call says what is missing", async () => {
  await expect(indexedDbSaveBackend().read("a")).rejects.toThrow("indexedDB");
});
