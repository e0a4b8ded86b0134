// Checks of the sun's cascades, for models.test.ts.
import { expect } from "bun:test";

/** Runs in the page. The sun is ahead and 45° up, so a shadow lies between its caster and the camera. */
async function shadowsSeen() {
  const slab = { parts: [{ shape: "box", size: [2, 0.1, 2], color: "#fff" }], material: { rim: { strength: 0.1 } } };
  await mount({
    environment: { sunDirection: [0, 1, 1], ambientIntensity: 0.2 },
    ground: { color: "#fff" },
    graphics: { low: { cascades: 2, shadowMapSize: 256, shadowDistance: 16 } },
    entityModels: {
      late: "square.gltf",
      waver: { url: "rig.gltf", animation: { states: { idle: "Idle" }, oneShots: { wave: "Wave" } } },
    },
    objectModels: { slab },
    overlay: h(
      "group",
      { name: "overlay", visible: false },
      h("mesh", { position: [0, 1.5, 4.5], castShadow: true }, h("boxGeometry"), h("meshBasicMaterial")),
      h(
        "mesh",
        { position: [0, 0, 3], receiveShadow: true },
        h("boxGeometry", { args: [3, 0.2, 1] }),
        h("meshLambertMaterial"),
      ),
    ),
  });
  const shades = (...points) => pixelsAt(...points).map(([red]) => (red < 100 ? "shade" : "sun"));
  const across = (y, z) => shades([0, y, z], [1.3, y, z]);
  const seen = { sun: three().scene.getObjectByName("sun").type, bare: across(0, 3) };

  const overlay = three().scene.getObjectByName("overlay");
  overlay.visible = true;
  seen.overlay = across(0.1, 3);
  overlay.visible = false;

  await show("late", { position: [0, 0, 4] });
  seen.late = across(0, 3);
  const id = ctx.scene.object.place("slab", 0.6, 0, 3);
  seen.rimLit = across(0.1, 3);
  ctx.scene.object.remove(id);

  // Waving moves the rig's square up by a metre, and aside by another.
  await show("waver", { position: [0, 0, 4.2] });
  seen.idle = shades([0, 0, 3], [-1, 0, 2]);
  entity.animate("it", "wave");
  for (let i = 0; i < 2; i++) step(0.2);
  seen.waving = shades([0, 0, 3], [-1, 0, 2]);

  entity.setPose("player", { position: [0, 0, 40] });
  await show("late", { position: [0, 0, 44] });
  step(0.2);
  seen.farAway = across(0, 43);
  return seen;
}

export async function cascading({ page }) {
  const shadow = ["shade", "sun"];
  expect(await page.evaluate(shadowsSeen)).toEqual({
    sun: "SunLight",
    bare: ["sun", "sun"],
    overlay: shadow,
    late: shadow,
    rimLit: shadow,
    idle: shadow,
    waving: ["sun", "shade"],
    farAway: shadow,
  });
}
