import type { EnvironmentWorldFeature, GrassEnvironmentDescriptor } from "@jgengine/core/world/features";
import { InstancedBufferAttribute, Mesh, Vector2, Vector3 } from "three";
import { eachPart } from "../eachPart.js";
import { NearCells } from "../nearCells.js";
import { GUSTS, tuftGeometry, tuftMaterial } from "./grassTuft.js";

/** Grass is drawn only as far as holds about this many tufts. */
const MOST_DRAWN = { low: 3000, medium: 7000, high: 15_000 };
const CELLS_PER_FRAME = 6;

/** Draws the grass about the player in one call. Tufts count from the player's cell, so they stay exact far out. */
export const createGrass = eachPart<GrassEnvironmentDescriptor>((grass, { world, playable, now }) => {
  const { cellSize, cellAt } = grass.fieldOn((world as EnvironmentWorldFeature).land);
  const uniforms = {
    focus: { value: new Vector3() },
    phases: { value: new Vector2() },
    range: { value: 1 },
    colorVariation: { value: grass.colorVariation },
  };
  const geometry = tuftGeometry(grass);
  const object = new Mesh(geometry, tuftMaterial(uniforms));
  Object.assign(object, { name: "grass", frustumCulled: false, receiveShadow: true, raycast() {} });
  const cells = new NearCells(CELLS_PER_FRAME, cellAt);
  let settledAt = "";

  function write(): void {
    const tufts = [...cells.values()].flat();
    if ((geometry.attributes.root?.count ?? -1) < tufts.length) {
      // Three frees the old buffers, and counts the instances again, only for a geometry that was disposed of.
      geometry.dispose();
      for (const name of ["root", "tuft"]) {
        geometry.setAttribute(name, new InstancedBufferAttribute(new Float32Array(6 * tufts.length + 3), 3));
      }
    }
    const { root, tuft } = geometry.attributes;
    for (const [at, { position, rotationY, scale, shade }] of tufts.entries()) {
      root.setXYZ(at, position[0] - object.position.x, position[1], position[2] - object.position.z);
      tuft.setXYZ(at, rotationY, scale, shade);
    }
    root.needsUpdate = tuft.needsUpdate = true;
    geometry.instanceCount = tufts.length;
  }

  return {
    object,
    update({ focus, graphics }) {
      const [column, row] = [Math.floor(focus.x / cellSize), Math.floor(focus.z / cellSize)];
      const { x, z } = object.position.set(column * cellSize, 0, row * cellSize);
      const here = `${column},${row},${graphics.tier}`;
      if (here !== settledAt) {
        const affordable = Math.sqrt(MOST_DRAWN[graphics.tier] / (Math.PI * grass.rules.density));
        uniforms.range.value = Math.min(playable.presentation.environment.fogFar, graphics.cullDistance, affordable);
        settledAt = cells.surround(column, row, uniforms.range.value / cellSize) ? here : "";
        write();
      }
      uniforms.focus.value.subVectors(focus, object.position);
      uniforms.phases.value.fromArray(
        GUSTS.map(([alongX, alongZ, rate]) => (alongX * x + alongZ * z - rate * now()) % (2 * Math.PI)),
      );
    },
    dispose() {
      geometry.dispose();
      object.material.dispose();
    },
  };
});
