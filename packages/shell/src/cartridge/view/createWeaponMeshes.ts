import { clamp, type GameContext, lerp, type RenderPose } from "@jgengine/core";
import { getOwn } from "@jgengine/core/internal";
import {
  AdditiveBlending,
  BufferAttribute,
  type BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  OctahedronGeometry,
  RingGeometry,
} from "three";
import { bladesOf, WEAPON_HEIGHT } from "../rules/weapons.js";
import { type CartridgeRun, type CartridgeSpec, leveled } from "../spec.js";

export interface WeaponMeshes {
  readonly group: Group;
  update(): void;
  dispose(): void;
}

/** The most of each mesh that are drawn. */
const CAPACITY = 256;
const DEFAULT_COLOR = "#ffe9a8";

/** Three instanced meshes serve all weapons: solid shards, the glow about them, and rings. */
export function createWeaponMeshes(spec: CartridgeSpec, ctx: GameContext, run: CartridgeRun): WeaponMeshes {
  const glowing = { vertexColors: true, transparent: true, depthWrite: false, blending: AdditiveBlending, fog: false };
  const shards = instanced(new OctahedronGeometry(1), new MeshBasicMaterial());
  const halos = instanced(
    shadedDisc(0, (out) => 0.55 * (1 - out) ** 2),
    new MeshBasicMaterial(glowing),
  );
  const rings = instanced(
    shadedDisc(0.6, (out) => out ** 14),
    new MeshBasicMaterial(glowing),
  );
  const meshes = [shards, halos, rings];
  const group = new Group().add(...meshes);
  const [place, tint] = [new Object3D(), new Color()];
  const hero: RenderPose = [0, 0, 0, 0];
  let [before, latest, tick] = [run.playingSeconds, run.playingSeconds, ctx.sim.tick()];

  function put(mesh: InstancedMesh, color: string, brightness = 1): void {
    if (mesh.count === CAPACITY) return;
    place.updateMatrix();
    mesh.setMatrixAt(mesh.count, place.matrix);
    mesh.setColorAt(mesh.count++, tint.set(color).multiplyScalar(brightness));
  }

  function putShard(weaponId: string, yaw: number, width: number, length: number): void {
    const { fxColor = DEFAULT_COLOR, fxEmissive = fxColor } = getOwn(spec.weapons, weaponId) ?? {};
    place.rotation.y = yaw;
    place.scale.set(width, 0.14, length);
    put(shards, fxColor, 1.5);
    place.scale.set(width + 0.8, 1, length + 0.9);
    put(halos, fxEmissive);
  }

  function update(): void {
    for (const mesh of meshes) mesh.count = 0;
    if (ctx.sim.tick() !== tick) {
      before = lerp(latest, run.playingSeconds, 1 - 1 / Math.max(1, ctx.sim.tick() - tick));
      [latest, tick] = [run.playingSeconds, ctx.sim.tick()];
    }
    const alpha = run.isRunning ? ctx.sim.alpha() : 1;
    const now = lerp(Math.min(before, latest), latest, alpha);
    for (const { weaponId, from, position: to } of run.bolts) {
      place.position.set(lerp(from[0], to[0], alpha), lerp(from[1], to[1], alpha), lerp(from[2], to[2], alpha));
      if (from[0] !== to[0] || from[2] !== to[2])
        putShard(weaponId, Math.atan2(to[0] - from[0], to[2] - from[2]), 0.15, 0.6);
    }
    for (const [id, weapon] of Object.entries(spec.weapons)) {
      const level = weapon.kind === "orbit" ? run.weaponLevel(id) : 0;
      if (weapon.kind !== "orbit" || level === 0 || !ctx.sim.renderPose(run.playerId, hero)) continue;
      const [blades, radius] = [bladesOf(weapon, level), leveled(weapon.radius, level)];
      for (let i = 0; i < blades; i++) {
        const yaw = weapon.angularSpeed * now + (2 * Math.PI * i) / blades;
        place.position.set(hero[0] + Math.sin(yaw) * radius, hero[1] + WEAPON_HEIGHT, hero[2] + Math.cos(yaw) * radius);
        putShard(id, yaw + 1.1, 0.25 * weapon.hitRadius, 0.8 * weapon.hitRadius);
      }
    }
    for (const { weaponId, position, radius, bornAt, durationSeconds } of run.pulses) {
      const { fxColor = DEFAULT_COLOR, fxEmissive = fxColor } = getOwn(spec.weapons, weaponId) ?? {};
      const left = clamp(1 - (now - bornAt) / durationSeconds, 0, 1);
      place.position.set(position[0], position[1] + 0.3, position[2]);
      place.scale.setScalar(radius * (1 - left ** 3));
      put(rings, fxColor, 1.4 * left);
      put(halos, fxEmissive, left);
    }
    for (const mesh of meshes) {
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  function dispose(): void {
    group.removeFromParent();
    for (const mesh of meshes) {
      for (const made of [mesh, mesh.geometry, mesh.material]) made.dispose();
    }
  }

  return { group, update, dispose };
}

function instanced(
  geometry: BufferGeometry,
  material: MeshBasicMaterial,
): InstancedMesh<BufferGeometry, MeshBasicMaterial> {
  const mesh = new InstancedMesh(geometry, material, CAPACITY);
  // Now, so that its shader is compiled with colours.
  mesh.setColorAt(0, new Color());
  return Object.assign(mesh, { count: 0, frustumCulled: false });
}

/** A level disc of radius 1, whose opacity goes by the distance from its middle. */
function shadedDisc(inner: number, opacityAt: (out: number) => number): BufferGeometry {
  const disc = new RingGeometry(inner, 1, 48, 8).rotateX(-Math.PI / 2);
  const { position } = disc.attributes;
  const colors = Array.from({ length: position.count }, (_, i) => [
    1,
    1,
    1,
    opacityAt(Math.hypot(position.getX(i), position.getZ(i))),
  ]);
  return disc.setAttribute("color", new BufferAttribute(new Float32Array(colors.flat()), 4));
}
