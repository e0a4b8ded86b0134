// Checks of how files are loaded, placed and varied, for models.test.ts.
import { expect } from "bun:test";

export async function placing({ page }) {
  const boxOf = (kind, options) =>
    page.evaluate(([kind, options]) => show(kind, options).then(() => boxOf(kind)), [kind, options]);
  const square = [
    [-1, 0, 3],
    [1, 2, 3],
  ];
  expect(await boxOf("byUrl")).toEqual(square);
  expect(await boxOf("byId")).toEqual(square);
  // The entity is turned about, so its +X is the world's -X.
  expect(await boxOf("scaled")).toEqual([
    [-0.75, 1, 3],
    [0.25, 5, 3],
  ]);
  expect(await boxOf("fitted")).toEqual([
    [0, 0, 2],
    [0, 1, 4],
  ]);
  // An asset's space applies wherever its id is named, and a model's own fields come on top.
  expect(await boxOf("corrected")).toEqual([
    [0, 0, 2],
    [0, 1, 3],
  ]);
  expect(await boxOf("doubled")).toEqual([
    [0, -1, 2],
    [0, 1, 4],
  ]);
  expect(await boxOf("prop")).toEqual([
    [-0.5, 0, 2.5],
    [0.5, 2, 3.5],
  ]);
  expect(await boxOf("skinned")).toEqual([
    [-0.75, 0, 3],
    [0.75, 1.5, 3],
  ]);
  expect(await boxOf("byUrl", { rotationY: 0, rotationX: Math.PI / 2 })).toEqual([
    [-1, 0, 3],
    [1, 0, 5],
  ]);
  expect(await boxOf("byUrl", { rotationY: Math.PI / 2, rotationZ: Math.PI / 2 })).toEqual([
    [0, -1, 3],
    [0, 1, 5],
  ]);
  // Its two nodes are one call, and the mirrored one is not inside out.
  const pair = await page.evaluate(async () => {
    await show("listed", { position: [0, -1, 4] });
    for (const mesh of meshesOf("listed")) mesh.material.color.set("#f00");
    return [meshesOf("listed").length, huesAt([-1, 1.5, 4], [1, 1.5, 4])];
  });
  expect(pair).toEqual([1, ["r", "r"]]);
}

export const huesOf = (page, kind, options) =>
  page.evaluate(
    ([kind, options]) => show(kind, options).then(() => huesAt([0.1, 1.4, 3], [0.1, 0.6, 3])),
    [kind, options],
  );

export async function decoding({ page, requests }) {
  expect(requests.filter((url) => url.startsWith("/libs"))).toEqual([]);
  expect(await huesOf(page, "draco")).toEqual(["r", "r"]);
  expect(await huesOf(page, "meshopt")).toEqual(["g", "g"]);
  expect(await page.evaluate(() => boxOf("meshopt"))).toEqual([
    [-1, 0, 3],
    [1, 2, 3],
  ]);
  expect(await huesOf(page, "ktx2")).toEqual(["b", "b"]);
  expect(await huesOf(page, "painted")).toEqual(["r", "g"]);
  expect(requests.filter((url) => !/^(\/|blob:|data:)/.test(url))).toEqual([]);
  expect(requests.filter((url) => url === "/square.gltf")).toHaveLength(1);
}

export async function varying({ page }) {
  const seen = await page.evaluate(async () => {
    const seen = {};
    for (const kind of ["team", "skinned"]) {
      await show(kind, { position: [-1.1, 0, 4], meta: { tint: "#f00" } });
      entity.spawn(kind, { id: "other", position: [1.1, 0, 4], rotationY: Math.PI, meta: { tint: "#0f0" } });
      const before = huesAt([-1.1, 1, 4], [1.1, 1, 4]);
      entity.update("other", { meta: { tint: "#00f" } });
      seen[kind] = [...before, ...huesAt([-1.1, 1, 4], [1.1, 1, 4]), meshesOf(kind).length];
    }
    await show("team", { meta: {} });
    entity.update("it", { meta: { scale: 2 } });
    await until(() => boxOf("team")[1][1] === 4);
    entity.update("it", { hidden: true });
    const id = ctx.scene.object.place("sign", 0, 0, 3, { rotation: Math.PI });
    ctx.scene.object.setState(id, { tint: "#0f0" });
    await until(() => countOf("sign") === 1);
    seen.sign = [...huesAt([0, 1, 3]), countOf("team")];
    ctx.scene.object.remove(id);
    return seen;
  });
  expect(seen).toEqual({ team: ["r", "g", "r", "b", 1], skinned: ["r", "g", "r", "b", 2], sign: ["g", 0] });
  const shadows = await page.evaluate(async () => {
    const shadows = {};
    for (const kind of ["byUrl", "cast", "receive", "none", "skinned"]) {
      await show(kind);
      shadows[kind] = meshesOf(kind).map((mesh) => `${+mesh.castShadow}${+mesh.receiveShadow}`)[0];
    }
    return shadows;
  });
  expect(shadows).toEqual({ byUrl: "11", cast: "10", receive: "01", none: "00", skinned: "10" });
}
