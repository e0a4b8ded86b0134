import type { GameContext } from "@jgengine/core";
import { defineGame, GameHost } from "@jgengine/shell";
import { type RootState, useThree } from "@react-three/fiber";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import type { InstancedMesh } from "three";
import { COLORS, COUNT, DISTANCE, poses, type Side } from "./crowd.js";

const ids = Array.from({ length: COUNT }, (_, i) => `walker-${i}`);
const move = { position: [0, 0, 0] as [number, number, number], rotationY: 0 };

function moveAll({ scene: { entity } }: GameContext): void {
  for (let i = 0; i < COUNT; i++) {
    for (let axis = 0; axis < 3; axis++) move.position[axis] = poses[4 * i + axis];
    move.rotationY = poses[4 * i + 3];
    entity.setPose(ids[i], move);
  }
}

/** A solo game under `GameHost`, whose rules move every entity in each of `hz` steps a second. */
export async function ours(hz: number): Promise<Side> {
  const found: { three?: () => RootState } = {};
  const reach = { cullDistance: 1000 };
  const playable = defineGame({
    name: "crowd",
    simulation: { hz },
    loop: {
      onInit(ctx) {
        for (const [i, id] of ids.entries()) ctx.scene.entity.spawn(COLORS[i % COLORS.length], { id });
      },
      onTick: moveAll,
    },
    camera: { rig: "orbit", distance: DISTANCE, maxDistance: DISTANCE, tilt: 1.45 },
    environment: { fogNear: 200, fogFar: 250 },
    graphics: { low: reach, medium: reach, high: reach },
    entityModels: Object.fromEntries(
      COLORS.map((color) => [color, { parts: [{ shape: "box", size: [0.5, 1, 0.5], color }] }]),
    ),
    WorldOverlay() {
      found.three = useThree((state) => state.get);
      return null;
    },
  });
  const parent = document.body.appendChild(document.createElement("div"));
  parent.style.cssText = "width: 320px; height: 240px";
  createRoot(parent).render(createElement(GameHost, { playable }));
  while (!found.three || !parent.querySelector("canvas[data-ready]")) await new Promise(requestAnimationFrame);
  const { gl, scene, advance, setFrameloop } = found.three();
  setFrameloop("never");
  let frames = 0;
  return {
    renderer: gl,
    framesPerMove: 60 / hz,
    frame: () => advance(++frames / 60),
    matrices: () =>
      COLORS.map((kind) => {
        const { instanceMatrix, count } = scene.getObjectByName(kind) as InstancedMesh;
        return instanceMatrix.array.subarray(0, 16 * count);
      }),
  };
}
