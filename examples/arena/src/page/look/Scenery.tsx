import { seededRng } from "@jgengine/core";
import { useGameContext } from "@jgengine/react";
import { type Model, ModelMesh, type ModelPart } from "@jgengine/shell";
import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import type { Group } from "three";
import { JUMP_PADS, WIDTH } from "../../rules/level.js";
import { PAD_RADIUS } from "../../rules/movement.js";
import { isStocked, PICKUPS, type Pickup } from "../../rules/pickups.js";
import { AMBER, CHARGE, HEALTH, NEON, STEEL } from "./palette.js";
import { box, lamp, row } from "./parts.js";

const TILE = 3;
const TILES = WIDTH / TILE;
const random = seededRng("arena");

function tileColor(x: number, z: number): string {
  const isLane = Math.min(Math.abs(x), Math.abs(z)) < TILE || Math.max(Math.abs(x), Math.abs(z)) < 3 * TILE;
  return (isLane ? ["#8c89a8", "#9491af"] : ["#666a92", "#6c7098"])[Math.floor(random() * 2)];
}

function disc(color: string, radius: number, height: number, [x, y, z]: Pickup["position"]): ModelPart {
  const size = [2 * radius, height, 2 * radius] as const;
  return { shape: "cylinder", color, size, position: [x, y + height / 2, z], glow: color !== STEEL };
}

const FLOOR: Model = {
  castShadow: false,
  parts: [
    ...row(TILES, TILE, (x) =>
      row(TILES, TILE, (z) => [box(tileColor(x, z), [TILE - 0.07, 0.04, TILE - 0.07], [x, 0, z])]),
    ),
    ...JUMP_PADS.flatMap((pad) =>
      [STEEL, NEON, STEEL, NEON].map((color, i) =>
        disc(color, PAD_RADIUS * [1.15, 1, 0.8, 0.45][i], 0.06 + i / 80, pad),
      ),
    ),
    ...PICKUPS.map(({ position }) => disc(STEEL, 0.7, 0.08, position)),
  ],
};

const SKYLINE: Model = {
  castShadow: false,
  parts: row(56, (2 * Math.PI) / 56, (angle) => {
    const distance = 75 + 70 * random();
    const [x, z] = [distance * Math.sin(angle), distance * Math.cos(angle)];
    const [width, height] = [7 + 7 * random(), distance * (0.12 + 0.3 * random() ** 2)];
    return [
      box("#4a4a80", [width, height, width], [x, height / 2, z]),
      box("#3c3c6c", [width / 2, height / 4, width / 2], [x, height, z]),
      ...row(3, 2, (y) => [
        lamp(random() < 0.3 ? NEON : AMBER, [width + 0.2, 0.25, width * random() + 0.5], [x, height - 4 + y, z]),
      ]),
    ];
  }),
};

const PICKUP_MODELS: Record<Pickup["kind"], Model> = {
  health: { parts: [lamp(HEALTH, [0.7, 0.22, 0.22], [0, 0, 0]), lamp(HEALTH, [0.22, 0.7, 0.22], [0, 0, 0])] },
  overcharge: { parts: [{ shape: "gem", color: CHARGE, size: [0.9, 1.5, 0.9], position: [0, 0.4, 0], glow: true }] },
};

function PickupMesh({ pickup }: { readonly pickup: Pickup }): ReactNode {
  const ctx = useGameContext();
  const spinner = useRef<Group>(null);
  useFrame(({ clock: { elapsedTime } }) => {
    if (!spinner.current) return;
    spinner.current.visible = isStocked(ctx, pickup);
    spinner.current.rotation.y = 2 * elapsedTime;
    spinner.current.position.y = pickup.position[1] + 1 + 0.12 * Math.sin(3 * elapsedTime);
  });
  return (
    <group ref={spinner} position={pickup.position}>
      <ModelMesh model={PICKUP_MODELS[pickup.kind]} />
    </group>
  );
}

/** All that is seen and stops nobody: the floor, the pickups, the city and a moon. */
export function Scenery(): ReactNode {
  return (
    <>
      <ModelMesh model={FLOOR} />
      <ModelMesh model={SKYLINE} receiveShadow={false} />
      {PICKUPS.map((pickup) => (
        <PickupMesh key={pickup.id} pickup={pickup} />
      ))}
      <mesh position={[70, 85, 170]}>
        <sphereGeometry args={[17, 32, 16]} />
        <meshLambertMaterial color="#ffe9dc" emissive="#3a3470" fog={false} />
      </mesh>
    </>
  );
}
