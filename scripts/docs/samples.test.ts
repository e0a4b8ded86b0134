import { afterAll, beforeAll, expect, onTestFinished, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectWorld } from "@jgengine/ws";
import { openPage, waitForPixels, waitForStatus } from "../../packages/shell/src/testing/pages.fixture.js";
import { browserTest, fullBrowserTest } from "../testing/chromium.fixture.js";
import { root } from "../workspace.js";
import { compileSamples } from "./compileSamples.js";

let project: string;
let errors: string[];
beforeAll(() => {
  project = realpathSync(mkdtempSync(join(tmpdir(), "jgengine-samples-")));
  errors = compileSamples(root, project);
}, 120_000);
afterAll(() => rmSync(project, { recursive: true, force: true }));

test("every sample in the skills, the docs and the READMEs type-checks", () => {
  expect(errors, "each sample is a module: see docs/writing-docs.md").toEqual([]);
});

test("every sample that is a test passes under Vitest on Node, as it would in a new game", () => {
  const vitest = [
    join(root, "node_modules/vitest/vitest.mjs"),
    "run",
    "--dir=out",
    "--no-isolate",
    "--testTimeout=30000",
  ];
  const { status, stdout, stderr } = spawnSync("node", vitest, { cwd: project, timeout: 100_000 });
  expect(status, `${stdout}${stderr}`).toBe(0);
}, 120_000);

const FIRST_GAME = "skills/jgengine/recipes/rules-to-test-server-page.md";
const built = (path) => join(project, "out", path);

/** Bundles and serves the `main.tsx` of a recipe, and gives its URL. */
async function servePage(recipe) {
  const args = ["build", built(`${recipe}/main.js`), "--define", 'process.env.NODE_ENV="development"'];
  const script = await new Response(Bun.spawn([process.execPath, ...args]).stdout).text();
  const respond = (body, type) => new Response(body, { headers: { "content-type": type } });
  const fetch = ({ url }) =>
    url.endsWith("/main.js")
      ? respond(script, "text/javascript")
      : respond('<meta charset="utf-8"><script type="module" src="/main.js"></script>', "text/html");
  const http = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
  onTestFinished(() => http.stop(true));
  return `${http.url}`;
}

async function openRecipe(browser, name) {
  const context = await browser.newContext({ viewport: { width: 640, height: 400 } });
  const errors = [];
  const page = await openPage(context, await servePage(`skills/jgengine-ui/recipes/${name}.md`), errors);
  await waitForStatus(page, "connected");
  return { page, errors };
}

browserTest(
  "the first recipe's page and server play together, under the script of the screenshot recipe",
  async (browser) => {
    const env = { ...process.env, PORT: "0" };
    const server = Bun.spawn(["node", built(`${FIRST_GAME}/server.js`)], { cwd: project, env });
    onTestFinished(() => server.kill("SIGKILL"));
    const { value: printed } = await server.stdout.getReader().read();
    const wsUrl = /ws:\S+/.exec(new TextDecoder().decode(printed))[0];

    const { playOnce } = await import(built("skills/jgengine-verify/recipes/page-to-screenshot.md/playOnce.js"));
    await playOnce(browser, `${await servePage(FIRST_GAME)}?ws=${wsUrl}`, join(project, "game.png"));

    const { game, score } = await import(built(`${FIRST_GAME}/game.js`));
    const { world } = await connectWorld({ url: wsUrl, game });
    expect(score.ids(world.ctx)).toHaveLength(1);
    await world.close();
  },
);

browserTest("the HUD recipe buys, and says why it cannot", async (browser) => {
  const { page, errors } = await openRecipe(browser, "state-to-hud");
  await page.getByRole("button", { name: "Buy for 2", exact: true }).click();
  await page.getByText("18 gold").waitFor();
  await page.getByRole("button", { name: "Buy for 50" }).click();
  await page.getByText("You cannot afford that.").waitFor();
  expect(errors).toEqual([]);
});

fullBrowserTest("the first-person recipe shoots its dummy", async (browser) => {
  const { page, errors } = await openRecipe(browser, "mouse-to-effects");
  await page.locator("canvas").click();
  await page.getByText("+").waitFor();
  await page.mouse.down();
  await page.waitForFunction(() => document.querySelector("meter").value < 100);
  expect(errors).toEqual([]);
});

browserTest("the models recipe draws its red settler, who builds where the player clicks", async (browser) => {
  const { page, errors } = await openRecipe(browser, "kinds-to-models");
  await waitForPixels(page, ([r, g, b]) => r > 100 && r > 1.8 * g && r > 1.8 * b, 0.0005, 0.05);
  await page.mouse.click(440, 240);
  await page.getByText("Yours").waitFor();
  expect(errors).toEqual([]);
});
