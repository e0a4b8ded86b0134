import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { generatedKit } from "../../../navbake/src/levels.fixture.js";
import { openPage, waitFrames } from "../../../shell/src/testing/pages.fixture.js";
import { serveEndpoint } from "../testing/endpoint.fixture.js";

const HTML = `<meta charset="utf-8"><div id="editor"></div><script type="module" src="/app.js"></script>`;
const crate = (id, x) => ({ id, catalogId: "crate", position: [x, 0, 0] });
const SCENE = {
  version: 1,
  terrain: { bounds: { w: 12, d: 12 } },
  objects: [crate("a", 1), crate("b", 2), crate("c", 3)],
};

browserTest("an author works the panels", async (browser) => {
  const entry = `${import.meta.dir}/../testing/panelsApp.fixture`;
  const args = [process.execPath, "build", entry, "--define", 'process.env.NODE_ENV="development"'];
  const script = await new Response(Bun.spawn(args).stdout).text();
  const project = await serveEndpoint(SCENE, ({ url }, response) => {
    const [type, body] = url === "/app.js" ? ["text/javascript", script] : ["text/html", HTML];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  const errors = [];
  const page = await openPage(
    await browser.newContext({ viewport: { width: 1000, height: 600 }, deviceScaleFactor: 0.25 }),
    project.url,
    errors,
  );
  const item = (id) => page.evaluate((id) => session.get(id).item, id);
  const row = (id) => page.locator(`[role=treeitem][data-id="${id}"]`);
  const button = (name) => page.locator(`button:text-is("${name}")`);
  const field = (label) => page.getByLabel(label, { exact: true });
  const shows = (text) => page.getByText(text).first().waitFor();
  const type = async (label, text, key = "Enter") => {
    await field(label).fill(text);
    await page.keyboard.press(key);
  };
  const isLeavingRefused = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

  // Several at once: what differs is mixed, and one axis changes alone.
  await row("a").click();
  await page.keyboard.press("Shift+ArrowDown");
  expect(await field("Position X").getAttribute("placeholder")).toBe("Mixed");
  await type("Position Y", "2,5");
  expect([(await item("a")).position, (await item("b")).position].map(String)).toEqual(["1,2.5,0", "2,2.5,0"]);
  await type("Scale", "-1");
  expect(await page.locator(".jge-field:has([aria-invalid=true]) [role=alert]").textContent()).toContain("scale");
  await page.keyboard.press("Escape");

  // What is half typed goes to the items that it was typed for, however the selection changes.
  await field("Scale").fill("3");
  await page.evaluate(() => session.select(["c"]));
  await page.waitForFunction(() => session.get("a").item.scale === 3);
  expect((await item("c")).scale).toBeUndefined();

  await row("c").dblclick({ position: { x: 60, y: 10 } });
  await type("New name", "<b>Café</b>");
  await row("c").dragTo(row("a"));
  await row("c").getByTitle("Lock").click();
  expect(await item("c")).toMatchObject({ label: "<b>Café</b>", parent: "a", locked: true });
  await field("Search the scene").fill("CAFE");
  expect(await page.locator("[role=treeitem]").allTextContents()).toEqual(["<b>Café</b>"]);
  await field("Search the scene").fill("");

  // Ctrl+S takes in the field that is being typed in.
  await row("b").click();
  expect(await isLeavingRefused()).toBe(true);
  await type("Name", "Bee", "Control+s");
  await page.locator('output:text-is("Saved")').waitFor();
  expect([JSON.parse(project.read()).objects[1].label, await isLeavingRefused()]).toEqual(["Bee", false]);

  project.write(project.read().replace("Bee", "Wasp"));
  await type("Name", "Ant", "Control+s");
  await shows("Both changed b.");
  const [copy] = await Promise.all([page.waitForEvent("download"), button("Load theirs, download mine").click()]);
  expect([await Bun.file(await copy.path()).text(), (await item("b")).label]).toEqual([
    expect.stringContaining("Ant"),
    "Wasp",
  ]);

  const file = (name, bytes) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  const { wall } = await generatedKit();
  await field("Files to import").setInputFiles([
    file("cut.glb", wall.slice(0, 90)),
    file("a.txt", "a"),
    file("wall.glb", wall),
  ]);
  await button("Import…").waitFor();
  await field("wall").click();
  expect(await field("Files that cannot be used").locator("b").allTextContents()).toEqual(["a.txt", "cut.glb"]);
  const notice = { text: expect.stringContaining("Imported 1 of 3"), isError: true };
  expect(await page.evaluate(() => store.get())).toMatchObject({ tool: "place", asset: "wall", notice });

  await button("Navmesh").click();
  await page.evaluate(() => {
    const note = () => {
      if (session.section("bakes").length > 0) return;
      window.lastFrame = [document.querySelector(".jge-form .jge-primary").textContent, store.get().notice?.text];
      requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
  });
  await button("Bake").click();
  await shows("Up to date.");
  expect(await page.evaluate(() => lastFrame)).toEqual(["Baking…", expect.stringContaining("does not respond")]);
  await page.evaluate(() => {
    session.run({ type: "transform", ids: ["b"], translate: [1, 0, 0] });
    for (let x = 0; x < 9; x++) session.run({ type: "add", section: "lights", item: { position: [x, 2, 0] } });
  });
  await shows("The scene has changed since.");
  await shows("9 lights together, and 8 can shine");

  await button("World").click();
  await field("Sky").selectOption("time of day");
  await type("Hour", "18");
  await type("Add a panel", "score");
  await type("score X", "1");
  expect(await page.evaluate(() => [session.section("environment"), session.section("ui")])).toEqual([
    { sky: { hour: 18 } },
    { panels: { score: { x: 1, y: 0.5 } } },
  ]);
  await button("Streets").click();
  await button("Lay streets").click();
  await row("streets").locator("button").first().click();
  await page.locator("[role=treeitem] small:text-is('generated')").first().waitFor();

  // Of 10,000 rows only those in view exist, and a drag draws none of them again.
  await page.evaluate(() => {
    const objects = Array.from({ length: 10_000 }, (_, x) => ({
      id: `o${x}`,
      catalogId: "crate",
      position: [x, 0, 0],
    }));
    session.reset({ version: 1, objects });
    session.select(["o7777"]);
  });
  await row("o7777").waitFor();
  await waitFrames(page, 2);
  expect(await page.locator("[role=treeitem]").count()).toBeLessThan(50);
  const commits = await page.evaluate(() => window.commits);
  for (const x of [1, 2, 3]) {
    const drag = (x) =>
      session.run({ type: "transform", ids: ["o7777"], translate: [x, 0, 0] }, { merge: "d", replace: true });
    await page.evaluate(drag, x);
  }
  expect([await field("Position X").inputValue(), await page.evaluate(() => window.commits)]).toEqual([
    "7780",
    commits,
  ]);

  expect(errors.filter((error) => !error.startsWith("Failed to load resource"))).toEqual([]);
  project.away = true;
  const [rescued] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  expect((await Bun.file(await rescued.path()).json()).objects).toHaveLength(10_000);
});
