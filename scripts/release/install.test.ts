// What a new user does, with the real npm and its registry, outside the checkout.
import { afterAll, describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { SAVE_ENDPOINT_PATH } from "../../packages/core/src/devtools/saveEndpoint.js";
import { openPage, waitForStatus } from "../../packages/shell/src/testing/pages.fixture.js";
import { browserTest } from "../testing/chromium.fixture.js";
import { freePort } from "../testing/localServer.js";
import { postgresTest, testLacking } from "../testing/postgres.fixture.js";
import { readWorkspaces, root } from "../workspace.js";
import { createOutside, joinGame, until } from "./outside.fixture.js";
import { pack, tarballOf } from "./pack.fixture.js";

const LONG_MS = 600_000;
/** A class of the editor and one of the devtools, and the path that both save to. */
const TOOL_SIGNS = ["jge-top", "jg-devtools", SAVE_ENDPOINT_PATH];
const outside = createOutside();
const { run, serve } = outside;
afterAll(outside.remove, 60_000);

const jgengine = (cwd, ...args) => run(cwd, "npx", "--no-install", "jgengine", ...args);

function once(make) {
  let made: Promise<string>;
  return () => (made ??= make());
}

async function createGame(project, name, ...flags) {
  await jgengine(project, "create", name, ...flags);
  return join(project, name);
}

const fromTarballs = once(async () => {
  pack();
  const project = outside.project("tarballs");
  await run(project, "npm", "install", ...readWorkspaces("packages/*").map(({ manifest }) => tarballOf(manifest.name)));
  return project;
});
const tarballGame = once(async () => createGame(await fromTarballs(), "Café & Crystals"));

/** From a repository that holds the checkout's files as they are now, committed or not. */
const fromGit = once(async () => {
  const repository = outside.project("repository");
  const files = await run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  await run(repository, "git", "init");
  await run(repository, "git", "add", ".");
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  await run(repository, "git", ...author, "commit", "--no-gpg-sign", "-m", "All");
  const project = outside.project("git");
  await run(project, "npm", "install", `git+${pathToFileURL(repository)}`);
  return project;
});

/** Another game, which borrows the first one's `node_modules`. */
async function variant(project, name, ...flags) {
  const game = await createGame(project, name, "--no-install", ...flags);
  symlinkSync(join(await tarballGame(), "node_modules"), join(game, "node_modules"), "junction");
  return game;
}

function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  expect(text).toContain(from);
  writeFileSync(file, text.replace(from, to));
}

const positionOf = (world) => world.ctx.scene.entity.get(world.userId).position;

async function walk(world) {
  world.setInput({ held: ["moveForward"] });
  await until(() => positionOf(world)[2] > 2);
  world.setInput({ held: [] });
  await until(() => world.ctx.scene.entity.get(world.userId).velocity.every((speed) => speed === 0));
}

async function openGame(browser, url) {
  const page = await openPage(await browser.newContext({ viewport: { width: 320, height: 240 } }), url, []);
  page.setDefaultTimeout(60_000);
  await page.locator(".status").waitFor();
  return page;
}

test(
  "installed from tarballs, the command creates a game that passes its tests, starts and can be joined",
  async () => {
    const game = await tarballGame();
    expect(await run(game, "npm", "test")).toMatch(/Tests +\d+ passed/);
    expect(await jgengine(game, "check")).toContain("still the blank template");

    const port = await freePort();
    const server = await serve(game, "start", port);
    expect(server.url).toBe(`http://127.0.0.1:${port}`);
    expect(await (await fetch(server.url)).text()).toContain('<script type="module" crossorigin src="./assets/');
    const built = readdirSync(join(game, "dist"), { recursive: true }).filter((file) => file.endsWith(".js"));
    const code = built.map((file) => readFileSync(join(game, "dist", file), "utf8")).join("");
    expect(["jg-host", ...TOOL_SIGNS].filter((sign) => code.includes(sign))).toEqual(["jg-host"]);
    expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
    const world = await joinGame(game, server.url);
    expect(world.userId).toStartWith("guest-");
    await walk(world);
    await world.close();
    await server.stop();

    expect(outside.requestsForOurs()).toEqual([]);
  },
  LONG_MS,
);

// npm installs and builds the whole repository for this one.
if (process.env.SLOW_TESTS) {
  test(
    "installed from a git URL, it creates a game with the very same packages, which passes its tests",
    async () => {
      const game = await variant(await fromGit(), "from git", "--scene=empty", "--ground=flat", "--player=robot");
      // A vendored file's name has its digest. The command's own differs, as npm picks its dependencies' versions anew.
      const libraries = (folder) => readdirSync(join(folder, "vendor")).filter((file) => !/^jgengine-\d/.test(file));
      expect(libraries(game).length).toBeGreaterThan(4);
      expect(libraries(game).sort()).toEqual(libraries(await tarballGame()).sort());
      expect(await run(game, "npm", "test")).toMatch(/Tests +\d+ passed/);
      expect(outside.requestsForOurs()).toEqual([]);
    },
    LONG_MS,
  );
}

browserTest(
  "npm run dev reloads changed rules, keeps the world and its players, and outlasts a mistake",
  async (browser) => {
    const game = await tarballGame();
    const lanterns = join(game, "src/rules/lanterns.ts");
    const server = await serve(game, "dev", await freePort());
    const page = await openGame(browser, server.url);
    expect(await page.title()).toBe("Café & Crystals");
    expect((await fetch(`${server.url}/data/guest-secret`)).status).toBe(403);
    await page.getByRole("button", { name: "Edit scene" }).waitFor();
    await page.keyboard.press("F3");
    await page.locator(".jg-devtools").waitFor();
    await page.keyboard.press("F3");
    expect(await (await fetch(`${server.url}${SAVE_ENDPOINT_PATH}/manifest`)).text()).toContain("pine-1");
    const bot = await joinGame(game, server.url);
    await walk(bot);
    const [players, position] = [bot.ctx.game.players.ids(), positionOf(bot)];
    expect(players).toHaveLength(2);

    edit(lanterns, "LANTERN_COST = 3", "LANTERN_COST = (");
    await until(() => server.printed().includes("The last rules still run"));
    expect(await bot.run("lightLantern")).toMatchObject({ reason: "insufficient-funds" });

    edit(lanterns, "LANTERN_COST = (", "LANTERN_COST = 0");
    await page.getByText("lights a lantern for 0").waitFor();
    expect(await bot.run("lightLantern")).toEqual({ ok: true });
    await page.getByText("Lanterns lit 1").waitFor();
    expect([bot.ctx.game.players.ids(), positionOf(bot)]).toEqual([players, position]);
  },
  LONG_MS,
);

browserTest(
  "a solo game passes its tests, keeps its world when its rules change, and starts",
  async (browser) => {
    const game = await variant(await fromTarballs(), "solo", "--shape=solo", "--player=fox");
    const lanterns = join(game, "src/rules/lanterns.ts");
    expect(await run(game, "npm", "test")).toMatch(/Tests +\d+ passed/);

    edit(lanterns, "LANTERN_COST = 3", "LANTERN_COST = 0");
    const page = await openGame(browser, (await serve(game, "dev", await freePort())).url);
    await waitForStatus(page, "connected");
    await page.keyboard.press("e");
    await page.getByText("Lanterns lit 1").waitFor();
    edit(lanterns, "LANTERN_COST = 0", "LANTERN_COST = 7");
    await page.getByText("lights a lantern for 7").waitFor();
    await page.getByText("Lanterns lit 1").waitFor();
    await page.close();

    await openGame(browser, (await serve(game, "start", await freePort())).url);
  },
  LONG_MS,
);

test(
  "a game's own copy of the command adds a package to it",
  async () => {
    const game = await tarballGame();
    await jgengine(game, "add", "sql");
    await run(game, "node", "--input-type=module", "--eval", 'import "@jgengine/sql"; import "pg";');
    await run(game, "npm", "ls", "--all");
    await run(game, "npm", "ci", "--dry-run");
    expect(outside.requestsForOurs()).toEqual([]);
  },
  LONG_MS,
);

test(
  "Bun installs the vendored packages too",
  async () => {
    const project = outside.project("bun");
    await run(project, join(await fromTarballs(), "node_modules/.bin/jgengine"), "add", "node", "--no-install");
    await run(project, process.execPath, "install");
    await run(project, "node", "--input-type=module", "--eval", 'import "@jgengine/node";');
    expect(await jgengine(project, "changelog")).toContain("nothing to do");
    expect(outside.requestsForOurs()).toEqual([]);
  },
  LONG_MS,
);

describe("the built server packages", () => {
  const nodes = ["node", ...(process.env.SMOKE_NODES?.split(delimiter).filter(Boolean) ?? [])];
  const versions = new Map(nodes.map((node) => [execFileSync(node, ["--version"], { encoding: "utf8" }).trim(), node]));

  async function smoke(node, ...args) {
    const script = join(await fromTarballs(), "smoke.mjs");
    copyFileSync(join(import.meta.dir, "smoke.fixture.mjs"), script);
    return run(dirname(script), node, script, ...args);
  }

  for (const major of [20, 22, 24]) {
    const name = `host a world through a restart on Node ${major}`;
    const node = [...versions].find(([version]) => version.startsWith(`v${major}.`))?.[1];
    if (!node) {
      testLacking(name, `List an executable of Node ${major} in SMOKE_NODES, as in PATH. \`.ci/run\` fetches them.`);
      continue;
    }
    const passes = async (...args) => expect(await smoke(node, ...args)).toStartWith(`ok v${major}.`);
    test(name, () => passes(), LONG_MS);
    postgresTest(`${name}, in Postgres`, ({ url }) => passes(url), LONG_MS);
  }
});
