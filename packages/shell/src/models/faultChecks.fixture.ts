// Checks of failures and of what is left behind, for models.test.ts.
import { expect } from "bun:test";
import { huesOf } from "./fileChecks.fixture.js";

export async function failing({ page, errors, warnings }) {
  expect([errors, warnings]).toEqual([[], []]);
  await page.evaluate(() => armFallbackSeams());
  for (const kind of ["absent", "absentToo", "cut", "page", "undecided", "absent"]) {
    expect([kind, (await huesOf(page, kind))[1]]).toEqual([kind, "rb"]);
  }
  const { hues, seams, textures, afterReset } = await page.evaluate(async () => {
    const hues = [];
    for (const kind of ["unpainted", "torn"]) {
      await show(kind);
      hues.push(huesAt([0.125, 1.125, 3], [0.375, 1.125, 3]).sort());
    }
    for (const throwsIn of ["render", "frame"]) {
      await show("lamp", { meta: { throwsIn } });
      await until(() => meshesOf("lamp")[0]?.material.vertexColors);
      hues.push(huesAt([0, 0.5, 3]));
    }
    await show("unheardOf");
    const [seams, textures] = [fallbackSeamsSnapshot(), textureErrorsSnapshot()];
    resetTextureErrors();
    return { hues, seams, textures, afterReset: textureErrorsSnapshot() };
  });
  expect(hues).toEqual([["", "rb"], ["", "rb"], ["rb"], ["rb"]]);
  expect(seams.map(({ seam, kind, cause, url }) => `${seam} ${kind} ${cause} ${url ?? ""}`.trim())).toEqual([
    "entity absent loadError absent.glb",
    "entity absentToo loadError absent.glb",
    "entity cut loadError cut.glb",
    "entity page loadError page.glb",
    "entity undecided renderError",
    "entity unpainted textureError ./absent.png",
    "entity torn textureError cut.png",
    "entity lamp renderError",
    "entity unheardOf noModel",
  ]);
  expect([textures.map(({ url }) => url), afterReset]).toEqual([["./absent.png", "cut.png"], []]);
  const expected = [/absent\.glb.*404/, /cut\.glb.*cut off/, /page\.glb.*HTML/, /entityModels\.undecided/];
  expected.push(/absent\.png.*404/, /cut\.png.*cut off/, /lamp.*no wick/);
  expect(warnings.splice(0)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  // The browser tells of each 404, and React of what a boundary caught.
  expect(errors.splice(0).filter((error) => !/404|no wick/.test(error))).toEqual([]);
}

export async function cycling({ page }) {
  const [before, busiest, after] = await page.evaluate(async () => {
    const count = () => {
      const { memory, programs } = three().gl.info;
      let objects = 0;
      three().scene.traverse(() => objects++);
      const frames = three().internal.subscribers.length;
      return { geometries: memory.geometries, textures: memory.textures, programs: programs.length, objects, frames };
    };
    const settle = async () => {
      for (const id of entity.ids()) if (id !== "player") entity.despawn(id);
      for (let i = 0; i < 12; i++) step(0.25);
      // React-three-fiber disposes when the page is idle.
      for (let i = 0; i < 3; i++) await new Promise(requestIdleCallback);
      step(0.02, true);
      return count();
    };
    const before = await settle();
    let busiest = before;
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 100; i++) {
        const kind = ["team", "skinned", "lamp", "painted"][i % 4];
        const meta = { tint: "#f00", scale: 0.1 + (round + i) / 1000 };
        entity.spawn(kind, { id: `e${i}`, position: [0, 0, 40], meta });
      }
      await until(() => ["team", "skinned", "lamp", "painted"].every((kind) => countOf(kind) === 25));
      step(0.02, true);
      busiest = count();
      for (let i = 0; i < 100; i++) entity.despawn(`e${i}`);
      await until(() => three().internal.subscribers.length === before.frames);
    }
    return [before, busiest, await settle()];
  });
  expect(busiest.geometries).toBeGreaterThan(before.geometries + 50);
  expect(busiest.textures).toBeGreaterThanOrEqual(before.textures + 25);
  expect({ ...after, programs: 0 }).toEqual({ ...before, programs: 0 });
  expect(after.programs).toBeLessThanOrEqual(before.programs);
}

export async function losingContext({ page }) {
  const hues = await page.evaluate(async () => {
    const { gl } = three();
    const hear = (type) => new Promise((resolve) => gl.domElement.addEventListener(type, () => setTimeout(resolve)));
    gl.forceContextLoss();
    await hear("webglcontextlost");
    gl.forceContextRestore();
    await hear("webglcontextrestored");
    await show("flag");
    return huesAt([0.1, 1.4, 3], [0.1, 0.6, 3]);
  });
  expect(hues).toEqual(["r", "g"]);
}

export async function remounting({ page }) {
  const { bare, rounds, mostWorkers } = await page.evaluate(async () => {
    const live = { workers: new Set(), urls: new Set() };
    const { createObjectURL, revokeObjectURL } = URL;
    URL.createObjectURL = (blob) => [...live.urls.add(createObjectURL(blob))].at(-1);
    URL.revokeObjectURL = (url) => live.urls.delete(url) && revokeObjectURL(url);
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        live.workers.add(this);
      }
      terminate() {
        live.workers.delete(this);
        super.terminate();
      }
    };
    const entityModels = { draco: "draco.glb", ktx2: "ktx2.glb", skinned: "skinned.gltf" };
    entityModels.flag = { url: "square.gltf", material: { maps: { color: "art/flag.png" } } };
    let mostWorkers = 0;
    async function play(kinds, isPatient, round) {
      await mount({ entityModels });
      const { gl } = three();
      const { readers } = ctx[Symbol.for("jgengine.state")].journal;
      for (const kind of kinds) entity.spawn(kind, { position: [0, 0, 3] });
      await until(() => !isPatient || kinds.every(countOf));
      if (round === 20) await until(() => live.urls.size > 0);
      step(0.02, isPatient);
      mostWorkers = Math.max(mostWorkers, live.workers.size);
      await unmount();
      await until(() => readers.length === 0);
      return () => ({ geometries: gl.info.memory.geometries, workers: live.workers.size, urls: live.urls.size });
    }
    const bare = (await play([], true))();
    const rounds = [];
    // Most rounds leave while their files are still on the way, and one as its decoders start.
    for (let round = 1; round <= 30; round++)
      rounds.push(await play(Object.keys(entityModels), round % 15 === 0, round));
    await until(() => live.workers.size === 0);
    return { bare, rounds: rounds.map((count) => count()), mostWorkers };
  });
  expect(mostWorkers).toBeGreaterThanOrEqual(2);
  expect(bare).toEqual({ geometries: 0, workers: 0, urls: 0 });
  expect(rounds).toEqual(Array(30).fill(bare));
}
