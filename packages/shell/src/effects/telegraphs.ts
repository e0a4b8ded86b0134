// One mesh has a square grid of vertices for each of a fixed number of marks. A cue lays the next grid over the ground
// once, and from then on the shader draws the mark from the time alone.

import type { GameContext, Vec3 } from "@jgengine/core";
import type { TelegraphInput } from "@jgengine/core/runtime/gameContext";
import { BufferAttribute, BufferGeometry, Mesh } from "three";
import type { Layer } from "../render/layer.js";
import { effectMaterial } from "./effectMaterial.js";

const MAX_MARKS = 32;
/** Vertices along each side of a grid. */
const SIDE = 13;
const LIFT = 0.07;
/** Seconds for which a mark flares after its windup. */
const FLARE_SECONDS = 0.18;
const DEFAULT_COLOR = 0xff3b2f;

/** `spot` is metres across and ahead, then the start and the windup. `form` is the reach, half a cone's angle or 0 for a line, and half a line's width. */
const SHADER = {
  varyings: "varying vec2 vSpot; varying vec3 vForm; varying vec3 vTint; varying vec3 vPhase;",
  inputs: "attribute vec4 spot; attribute vec3 form; attribute vec3 tint; uniform float time;",
  vertex: `
    float age = time - spot.z;
    float flare = (age - spot.w) / ${FLARE_SECONDS};
    vec4 mvPosition = flare < 1.0 ? modelViewMatrix * vec4(position, 1.0) : vec4(0.0, 0.0, 1.0, 1.0);
    vSpot = spot.xy;
    vForm = form;
    vTint = tint;
    vPhase = vec3(age / max(spot.w, 0.001), flare, min(age / 0.08, 1.0));`,
  fragment: `
    bool isLine = vForm.y == 0.0;
    float far = isLine ? vSpot.y : length(vSpot);
    float stray = clamp(vForm.y - abs(atan(vSpot.x, vSpot.y + 1e-6)), -1.57, 1.57);
    float side = isLine ? min(vForm.z - abs(vSpot.x), far) : vForm.y > 3.14 ? 1e3 : far * sin(stray);
    float inside = min(vForm.x - far, side);
    float blur = length(fwidth(vSpot)) * 0.7;
    float rim = 1.0 - smoothstep(0.08, 0.08 + blur, inside);
    float filled = smoothstep(-blur, blur, vPhase.x * vForm.x - far);
    float flare = vPhase.y > 0.0 ? 1.0 - vPhase.y : 0.0;
    vec3 srgb = mix(vTint, vec3(1.0), 0.15 * rim + 0.5 * flare);
    float alpha = max(0.95 * rim, 0.24 + 0.2 * exp(-2.5 * max(inside, 0.0)) + 0.34 * filled);
    alpha *= smoothstep(0.0, blur, inside) * (vPhase.y > 0.0 ? flare : vPhase.z);
    float glow = 0.0;`,
};

/** Draws the `combat.telegraph` cues, in one call. A mark fills up through its windup, by the game's clock. */
export function createTelegraphs(ctx: GameContext): Layer {
  const time = { value: 0 };
  const mesh = new Mesh(markGeometry(), effectMaterial(SHADER, { time }));
  Object.assign(mesh, { name: "telegraphs", frustumCulled: false, renderOrder: 1, visible: false, raycast() {} });
  const ends = new Array<number>(MAX_MARKS).fill(0);
  let lastEnd = 0;

  const stop = ctx.game.events.on("combat.telegraph", ({ at, shape, rotationY, windupMs, color = DEFAULT_COLOR }) => {
    // The clock starts again whenever nothing shows, so that it stays small enough for a shader.
    if (time.value >= lastEnd) {
      time.value = lastEnd = 0;
      ends.fill(0);
      mesh.geometry.setDrawRange(0, 0);
    }
    const free = ends.findIndex((end) => end <= time.value);
    const slot = free < 0 ? ends.indexOf(Math.min(...ends)) : free;
    ends[slot] = time.value + windupMs / 1000 + FLARE_SECONDS;
    lastEnd = Math.max(lastEnd, ends[slot]);
    const { position, spot, form, tint } = mesh.geometry.attributes;
    const isOnObject = ctx.scene.object.raycast({
      origin: [at[0], at[1] + 0.3, at[2]],
      direction: [0, -1, 0],
      maxDistance: 0.6,
    })?.distance;
    eachCorner(shape, at, rotationY, (corner, across, ahead, x, z) => {
      const i = slot * SIDE * SIDE + corner;
      const ground = ctx.world.groundHeightAt(x, z);
      position.setXYZ(i, x, (isOnObject || Number.isNaN(ground) ? at[1] : ground) + LIFT, z);
      spot.setXYZW(i, across, ahead, time.value, windupMs / 1000);
      if (shape.kind === "line") form.setXYZ(i, shape.length, 0, shape.width / 2);
      else form.setXYZ(i, shape.radius, shape.kind === "cone" ? Math.max(shape.angle / 2, 1e-4) : Math.PI, 0);
      tint.setXYZ(i, (color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255);
    });
    for (const attribute of [position, spot, form, tint]) attribute.needsUpdate = true;
    mesh.geometry.setDrawRange(0, Math.max(mesh.geometry.drawRange.count, (slot + 1) * (SIDE - 1) ** 2 * 6));
  });

  return {
    object: mesh,
    update({ seconds }) {
      if (time.value < lastEnd && !ctx.time.isPaused()) time.value += seconds * ctx.time.speed();
      mesh.visible = time.value < lastEnd;
    },
    dispose() {
      stop();
      mesh.geometry.dispose();
      mesh.material.dispose();
    },
  };
}

function eachCorner(
  shape: TelegraphInput["shape"],
  at: Vec3,
  yaw: number,
  visit: (corner: number, across: number, ahead: number, x: number, z: number) => void,
): void {
  for (let corner = 0; corner < SIDE * SIDE; corner++) {
    const u = (corner % SIDE) / (SIDE - 1);
    const v = Math.floor(corner / SIDE) / (SIDE - 1);
    const across = (2 * u - 1) * (shape.kind === "line" ? shape.width / 2 : shape.radius);
    const ahead = shape.kind === "line" ? v * shape.length : (2 * v - 1) * shape.radius;
    const x = at[0] + across * Math.cos(yaw) + ahead * Math.sin(yaw);
    visit(corner, across, ahead, x, at[2] + ahead * Math.cos(yaw) - across * Math.sin(yaw));
  }
}

function markGeometry(): BufferGeometry {
  const geometry = new BufferGeometry();
  const count = MAX_MARKS * SIDE * SIDE;
  for (const [name, size] of Object.entries({ position: 3, spot: 4, form: 3, tint: 3 })) {
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(count * size), size));
  }
  const index: number[] = [];
  for (let i = 0; i < count; i++) {
    const isInner = i % SIDE < SIDE - 1 && Math.floor(i / SIDE) % SIDE < SIDE - 1;
    if (isInner) index.push(i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1);
  }
  return geometry.setIndex(index);
}
