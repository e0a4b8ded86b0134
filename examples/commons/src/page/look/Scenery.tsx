import type { SceneObject } from "@jgengine/core";
import { useGameStore } from "@jgengine/react";
import { ModelMesh } from "@jgengine/shell";
import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import type { Mesh } from "three";
import { flame, SAIL_HUB, sails } from "./buildingModels.js";
import { LANTERN_HEIGHT } from "./landmarkModels.js";
import { Markers } from "./Markers.js";

/** The parts of a kind of object that move by themselves. */
const MOVING_PARTS: Readonly<Record<string, ReactNode>> = {
  campfire: <Flame height={0.15} size={1} />,
  beaconLit: <Flame height={LANTERN_HEIGHT} size={2.6} />,
  windmill: <Sails />,
};

const hasMovingParts = ({ catalogId }: SceneObject): boolean => catalogId in MOVING_PARTS;

/** What the scene has besides the models of its entities and objects. */
export function Scenery(): ReactNode {
  const animated = useGameStore((ctx) => ctx.scene.object.list().filter(hasMovingParts));
  return (
    <>
      {animated.map(({ instanceId, catalogId, position, rotationY }) => (
        <group key={instanceId} position={position} rotation-y={rotationY}>
          {MOVING_PARTS[catalogId]}
        </group>
      ))}
      <Markers />
    </>
  );
}

function Flame({ height, size }: { readonly height: number; readonly size: number }): ReactNode {
  const mesh = useRef<Mesh>(null);
  useFrame(({ clock: { elapsedTime } }) => {
    mesh.current?.scale.set(
      size,
      size * (1 + 0.1 * Math.sin(9 * elapsedTime) + 0.06 * Math.sin(23 * elapsedTime)),
      size,
    );
    mesh.current?.rotation.set(0, 2 * elapsedTime, 0);
  });
  return <ModelMesh ref={mesh} model={flame} position-y={height} />;
}

function Sails(): ReactNode {
  const mesh = useRef<Mesh>(null);
  useFrame((_, seconds) => mesh.current?.rotateZ(0.7 * seconds));
  return <ModelMesh ref={mesh} model={sails} position={SAIL_HUB} />;
}
