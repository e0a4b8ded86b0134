import { expect, test } from "bun:test";
import { defineCommand, defineGame } from "@jgengine/core";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { connect } from "../testing/serve.fixture.js";
import { BEARER, monitored, TOKEN } from "./monitored.fixture.js";
import { statusChart } from "./statusChart.js";

browserTest("the page stays live, shows players' text as text, and says when the server is gone", async (browser) => {
  const shout = defineCommand({
    apply(_ctx, text) {
      throw new Error(text);
    },
  });
  const game = defineGame({ name: "bank", commands: { shout } });
  const { server, port } = await monitored({ resolveGame: () => ({ game }) });
  const page = await browser.newPage();
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  await page.goto(`http://host:${TOKEN}@127.0.0.1:${port}/status`);
  expect(await page.locator("header strong").textContent()).toContain("Ready");

  const text = `</td></main><img src=x><script>document.title="mine"</script> &amp; "'`;
  const { world } = await connect(port, "ann", { game, serverId: `${text}\u202e\n` });
  await world.run("shout", text);
  await page.locator("figure", { hasText: "playing 1" }).waitFor();
  await page.locator("figure:has-text('Tick time') path.line0[d*=L]").waitFor({ state: "attached" });
  const cells = await page.locator("td").allTextContents();
  expect(cells).toEqual(expect.arrayContaining([`${text}\\u202e\\u000a`, text, "command-failed"]));
  expect([await page.locator("img").count(), await page.title(), problems]).toEqual([0, "Server status", []]);

  await server.drain();
  await page.getByText("Not ready: draining").waitFor();
  await server.close();
  await page.getByText("The server does not answer").waitFor();
});

test("of many worlds, the busiest are listed", async () => {
  const { server, get } = await monitored();
  server.stop();
  for (let index = 0; index < 60; index++)
    await server.host.joinServer({ userId: "ann", gameId: "bank", serverId: `w${index}` });
  await server.host.joinServer({ userId: "bob", gameId: "bank", serverId: "w59" });
  const page = await (await get("/status", BEARER)).text();
  const listed = page.match(/\bw\d+(?=<)/g);
  expect([listed.length, listed[0]]).toEqual([50, "w59"]);
  expect(page).toContain("The 50 busiest of 60 worlds");
});

test("a chart scales to a round top, ends at the newest sample, and leaves a gap where there was no value", () => {
  const values = { 0: 10, 3000: 16, 6000: NaN, 30000: 5 };
  const samples = Object.entries(values).map(([atMs, players]) => ({ atMs: Number(atMs), players }));
  const { text } = statusChart({ title: "Players", lines: { playing: "players" }, format: String }, samples);
  // One minute is 300 wide, and 20 players are 100 high.
  expect(text).toContain('d="M150.0 50.0h0L165.0 20.0M300.0 75.0h0"');
  expect(text).toContain("playing <b>5</b>");
});
