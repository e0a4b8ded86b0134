import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { waitFrames } from "../../../shell/src/testing/pages.fixture.js";
import { authorOn, serveProject } from "../testing/project.fixture.js";

/** Runs in the page. It counts what is read of the session, what is sent to the GPU, and which models are laid out again. */
async function countWork() {
  const work = { lookUps: 0, listings: 0, bytes: 0 };
  const spy = (owner, name, note) => {
    const own = owner[name];
    owner[name] = function (...args) {
      note(...args);
      return own.apply(this, args);
    };
  };
  const { session } = editor();
  for (const name of ["get", "children"]) spy(session, name, () => work.lookUps++);
  spy(session, "document", () => work.listings++);
  spy(session, "section", (name) => name === "objects" && work.listings++);
  const gl = WebGL2RenderingContext.prototype;
  spy(gl, "bufferData", (_, data) => (work.bytes += data.byteLength ?? data));
  // The game's two entities are posed in every frame, whatever is dragged.
  const entities = ["hero", "sheep"].map((name) => three().scene.getObjectByName(name).instanceMatrix.array);
  spy(gl, "bufferSubData", (_, __, data, ___, count = data.length) => {
    if (!entities.includes(data)) work.bytes += count * data.BYTES_PER_ELEMENT;
  });
  // The ground near the camera gains detail over its first frames.
  do {
    Object.assign(work, { lookUps: 0, listings: 0, bytes: 0 });
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  } while (work.bytes > 0);
  const meshes = three().scene.getObjectsByProperty("name", "post");
  const versions = meshes.map(({ instanceMatrix }) => instanceMatrix.version);
  window.workDone = () => ({
    ...work,
    layouts: meshes.map(({ count, instanceMatrix }, at) => ({ count, times: instanceMatrix.version - versions[at] })),
  });
}

browserTest(
  "the viewport selects and drags in a large scene at the selection's cost, tells owners apart, and obeys the mouse",
  async (browser) => {
    // A field of 100 by 100 posts begins 12 m ahead. Two of them stand apart.
    const objects = Array.from({ length: 10_000 }, (_, at) => ({
      id: `post-${at}`,
      catalogId: "post",
      position: at < 2 ? [-4 * at, 0, -3] : [(at % 100) / 2 - 25, 0, 12 + Math.floor(at / 100) / 4],
    }));
    const markers = [{ id: "pen", kind: "fence", position: [-7, 0, 2] }];
    const mesh = { version: 1, vertices: [0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4], polygons: [[0, 1, 2, 3]] };
    const { open, errors } = await serveProject(browser, {
      viewport: { width: 900, height: 600 },
      scene: { objects, markers, bakes: [{ id: "default", mesh }] },
    });
    const page = await open();
    const { openEditor, click, drag, moveTo, press, selection } = authorOn(page);
    await openEditor();

    await page.evaluate(countWork);
    await drag([2, -5], [-2, -3], [-6, -1]);
    expect(await selection()).toEqual(["post-0", "post-1"]);
    expect((await page.evaluate(() => workDone())).layouts.filter(({ times }) => times > 0)).toEqual([]);

    // The first move takes the two out of the layer of all others.
    await moveTo([-4, 1.4, -3]);
    await page.mouse.down();
    await moveTo([-4, 1.4, -2]);
    await page.evaluate(countWork);
    const moves = 5;
    for (let move = 1; move <= moves; move++) {
      await moveTo([-4, 1.4, -2 + move]);
      await waitFrames(page, 1);
    }
    const { lookUps, listings, bytes, layouts } = await page.evaluate(() => workDone());
    await page.mouse.up();
    expect(await page.evaluate(() => editor().session.get("post-0").item.position)).toEqual([0, 0, 3]);
    expect(layouts.filter(({ times }) => times > 0)).toEqual([{ count: 2, times: moves }]);
    expect(Math.max(...layouts.map(({ count }) => count))).toBeGreaterThan(9000);
    // Each move sends two matrices and two outlines, which are 704 bytes. All the matrices would be 640,000.
    expect(bytes / moves).toBe(704);
    expect(listings).toBe(0);
    expect(lookUps / moves).toBeLessThan(200);

    for (const [place, selected, told] of [
      [[-8, 1, 3.5], ["pen"], "This post is generated from pen"],
      [[8, 1, 0], [], "This well was placed at runtime"],
      [[8, 1.5, 3], [], "This sheep is an entity of the running game"],
    ]) {
      await click(place);
      expect([await selection(), await page.locator(".jge-notice").textContent()]).toEqual([
        selected,
        expect.stringContaining(told),
      ]);
    }

    await page.evaluate(() => editor().set({ shownBake: "default" }));
    await page.waitForFunction(
      () => three().scene.getObjectByName("navmesh").children[0].geometry.drawRange.count === 6,
    );

    const viewpoint = () => page.evaluate(() => editor().viewport.viewpoint());
    await click([-7, 1, 2]);
    await press("KeyF");
    const framed = await viewpoint();
    expect(framed.target).toEqual([-7, 0.65, 2].map((part) => expect.closeTo(part)));
    for (const button of ["right", "middle"]) {
      await moveTo(framed.target);
      await page.mouse.down({ button });
      await moveTo([-8, 0.65, 2]);
      await page.mouse.up({ button });
      const { position, target } = await viewpoint();
      expect([position[0] !== framed.position[0], Math.abs(target[0] + 7) > 0.1]).toEqual([true, button === "middle"]);
    }
    await page.keyboard.down("KeyE");
    await page.waitForFunction(() => editor().viewport.viewpoint().target[1] > 1);
    expect([await selection(), errors]).toEqual([["pen"], []]);
  },
);
