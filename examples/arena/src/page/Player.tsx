import type { Vec3 } from "@jgengine/core";
import { useGame, useGameEvent, useGameStore } from "@jgengine/react";
import { ModelMesh, useControls, useMouseMode } from "@jgengine/shell";
import { useFrame } from "@react-three/fiber";
import { type ReactNode, useEffect, useRef } from "react";
import { type Group, Vector3 } from "three";
import { fighters, isAlive } from "../rules/fighters.js";
import type { Commands } from "../rules/game.js";
import { mayReturn } from "../rules/rounds.js";
import { endOfRay, SHOT_SECONDS } from "../rules/shooting.js";
import { link, netChoices } from "./connection.js";
import { FLASH, gunModel, MUZZLE } from "./look/fighterModels.js";
import { CHARGE, NEON } from "./look/palette.js";
import { sparks } from "./look/sparks.js";

const GUNS = { plain: gunModel(NEON), charged: gunModel(CHARGE) };
/** Where the gun is held, from the eyes. It is small and near, so that it stays out of the walls. */
const GRIP = new Vector3(0.085, -0.08, -0.18);
const RECOIL_RATE = 14;

/** The local player's part: coming into the fight, and the gun in their hands. */
export function Player(): ReactNode {
  const world = useGame<Commands>();
  const { ctx, userId } = world;
  const controls = useControls();
  const isPlaying = useMouseMode() !== "free";
  const canEnter = useGameStore(() => mayReturn(ctx, userId));
  const isCharged = useGameStore(() => ctx.time.now() < fighters.read(ctx, userId).chargedUntil);
  const gun = useRef<Group>(null);
  const flash = useRef<Group>(null);
  const sinceShot = useRef(Infinity);

  // For the browser's console, and for the tests.
  useEffect(() => void Object.assign(window, { arena: { world, controls, link } }), [world, controls]);
  useEffect(() => {
    if (isPlaying && canEnter) void world.run("enter");
  }, [world, isPlaying, canEnter]);
  useGameEvent<Vec3>("spawned", ([x, , z]) => controls.turnTo(Math.atan2(-x, -z), 0));

  /** The shot is seen and heard at once. Whether it hit is for the host to say. */
  function fire(muzzle: Vector3): void {
    const { origin, direction } = controls.aim();
    void world.run("shoot", { direction: [...direction], rewind: netChoices.rewind });
    sparks.tracer(muzzle.toArray(), endOfRay(ctx, origin, direction), isCharged ? CHARGE : NEON, 0.014);
    ctx.game.audio.play("shot");
  }

  useFrame(({ camera, size }, seconds) => {
    if (!gun.current || !flash.current) return;
    const held = gun.current;
    sinceShot.current += seconds;
    const kick = Math.exp(-RECOIL_RATE * sinceShot.current);
    held.visible = isAlive(ctx, userId);
    held.quaternion.copy(camera.quaternion);
    // On an upright screen it is held nearer to the middle, or it would be out of sight.
    held.position.copy(GRIP).setX(GRIP.x * Math.min(1, size.width / size.height));
    held.position.applyQuaternion(camera.quaternion).add(camera.position);
    held.translateZ(0.022 * kick).rotateX(0.1 * kick);
    flash.current.visible = kick > 0.5;
    if (!held.visible || !controls.isDown("fire") || sinceShot.current < SHOT_SECONDS) return;
    sinceShot.current = 0;
    fire(flash.current.getWorldPosition(new Vector3()));
  });

  return (
    <group ref={gun} scale={0.15}>
      <ModelMesh model={isCharged ? GUNS.charged : GUNS.plain} receiveShadow={false} />
      <group ref={flash} position={MUZZLE}>
        <ModelMesh model={FLASH} />
      </group>
    </group>
  );
}
