// Checks of materials, culling, custom content and shadows, for models.test.ts.
import { expect } from "bun:test";
import { huesOf } from "./fileChecks.fixture.js";

export async function dressing({ page }) {
  expect(await huesOf(page, "flag")).toEqual(["r", "g"]);
  expect(await huesOf(page, "blue")).toEqual(["b", "b"]);
  expect(await huesOf(page, "crate")).toEqual(["r", "g"]);
  const materials = await page.evaluate(async () => {
    const [{ material: crate }] = meshesOf("crate");
    const slots = ["emissive", "normal", "roughness", "metalness", "displacement", "ao"];
    await show("glass");
    const [{ material: glass }] = meshesOf("glass");
    await show("byUrl");
    return {
      spaces: slots.map((slot) => crate[`${slot}Map`].colorSpace),
      crate: [crate.roughness, crate.metalness, crate.displacementScale],
      glass: [
        glass.color.getHex(),
        glass.emissive.getHex(),
        glass.emissiveIntensity,
        glass.metalness,
        glass.opacity,
        glass.transparent,
      ],
      untouched: meshesOf("byUrl")[0].material.color.getHex(),
    };
  });
  expect(materials).toEqual({
    spaces: ["srgb", "", "", "", "", ""],
    crate: [0.9, 1, 0.01],
    glass: [0xff0000, 0x0000ff, 2, 0.5, 0.4, true],
    untouched: 0xffffff,
  });
  const rims = await page.evaluate(async () => {
    const points = [
      [0, 1, 3],
      [0, 1.97, 3],
    ];
    await show("redRim");
    const red = huesAt(...points);
    await show("greenRim");
    const green = huesAt(...points);
    // A game's own patch wraps the hook and keeps the rim.
    const [{ material }] = meshesOf("greenRim");
    const { onBeforeCompile } = material;
    material.onBeforeCompile = (shader, renderer) => {
      onBeforeCompile(shader, renderer);
      shader.fragmentShader = shader.fragmentShader.replace(
        "#include <opaque_fragment>",
        "outgoingLight.b += 1.0;\n$&",
      );
    };
    material.needsUpdate = true;
    return [red[1], red[0] === "r", green[1], ...huesAt(...points)];
  });
  expect(rims).toEqual(["r", false, "g", "b", "gb"]);
}

export async function culling({ page }) {
  const drawn = await page.evaluate(async () => {
    const drawn = {};
    for (const kind of ["byUrl", "near", "landmark", "behind", "shy", "wide"]) {
      await show(kind, { position: [0, 0, 8] });
      drawn[kind] = [-8, 3, 30, 70].filter((z) => {
        entity.setPose("it", { position: [0, 0, z] });
        step(0.2);
        return countOf(kind) === 1;
      });
    }
    return drawn;
  });
  expect(drawn).toEqual({
    byUrl: [3, 30],
    near: [3],
    landmark: [3, 30, 70],
    behind: [-8, 3, 30],
    shy: [30],
    wide: [-8, 3, 30, 70],
  });
}

export async function customContent({ page }) {
  expect(await huesOf(page, "held")).toEqual(["b", "b"]);
  const preview = await page.evaluate(async () => {
    await show("preview", { meta: { height: 1 } });
    entity.update("it", { meta: { height: 2 } });
    await until(() => boxOf("preview")[1][1] === 4);
    return huesAt([0, 1, 3]);
  });
  expect(preview).toEqual(["g"]);
  const seen = await page.evaluate(async () => {
    await show("lamp", { meta: { color: "#f00" } });
    const before = renders;
    for (let frame = 1; frame <= 10; frame++) {
      entity.setPose("it", { position: [frame / 10, 0, 3] });
      step(0.2);
      await new Promise((resolve) => setTimeout(resolve));
    }
    const moved = [renders - before, ...boxOf("lamp")[0], ...huesAt([1, 1, 3])];
    entity.update("it", { meta: { color: "#00f" } });
    await until(() => meshesOf("lamp")[0].material.color.b === 1);
    const id = ctx.scene.object.place("post", -1, 0, 3);
    await until(() => countOf("post") === 1);
    const both = huesAt([1, 1, 3], [-1, 1, 3]);
    ctx.scene.object.remove(id);
    await until(() => countOf("post") === 0);
    return [moved, both];
  });
  expect(seen).toEqual([
    [0, 0.5, 0.5, 2.5, "r"],
    ["b", "g"],
  ]);
}

export async function shading({ page }) {
  const seen = await page.evaluate(async () => {
    const slab = (shadows, color) => ({ parts: [{ shape: "box", size: [2, 0.1, 2], color }], shadows });
    await mount({
      environment: { sunDirection: [0, 1, 0.01] },
      objectModels: { floor: slab("receive", "#fff"), sunny: slab("cast", "#fff") },
      entityModels: { roof: slab("cast", "#888"), ghost: slab("receive", "#888") },
      renderEntity: ({ name }) => name === "pole" && h("mesh", null, h("boxGeometry", { args: [0.1, 2.4, 0.1] })),
      nameTags: { entity: (_, { name }) => (name === "pole" ? "top" : null) },
    });
    const light = {};
    for (const [below, above] of [
      ["floor", "ghost"],
      ["floor", "roof"],
      ["sunny", "roof"],
    ]) {
      const id = ctx.scene.object.place(below, 0, 0, 3);
      // The roof is above the top of the view.
      await show(above, { position: [0, 1, 3] });
      entity.setPose("it", { position: [0, 3.4, 3] });
      step(0.2);
      light[`${above} over ${below}`] = pixelsAt([0, 0.1, 3])[0][0];
      ctx.scene.object.remove(id);
    }
    await show("pole");
    // A tag over the pole's top is above the middle of the page, and one at its feet is below.
    await until(() => document.querySelector(".jg-entity-tag")?.getBoundingClientRect().bottom < innerHeight / 2);
    return light;
  });
  expect(seen["roof over floor"]).toBeLessThan(seen["ghost over floor"] - 20);
  expect(seen["roof over sunny"]).toBeCloseTo(seen["ghost over floor"], -1);
}
