import { useGameContext } from "@jgengine/react";
import { useControls } from "@jgengine/shell";
import { useFrame } from "@react-three/fiber";

/** For each metre that the car goes, the camera swings this share of the way behind it. */
const SWING = 0.16;

/** Swings the orbit camera behind the car that the player drives. While that stands, they can look around. */
export function FollowCar(): null {
  const ctx = useGameContext();
  const controls = useControls();
  useFrame((_, seconds) => {
    const car = ctx.scene.entity.get(ctx.player.possession.active(ctx.player.userId));
    const pose = car?.role === "vehicle" && ctx.sim.renderPose(car.id);
    if (!car || !pose) return;
    const [x, y, z] = controls.aim().direction;
    const yaw = Math.atan2(x, z);
    const turn = Math.atan2(Math.sin(pose[3] - yaw), Math.cos(pose[3] - yaw));
    controls.turnTo(yaw + turn * (1 - Math.exp(-SWING * Math.hypot(...car.velocity) * seconds)), Math.asin(y));
  });
  return null;
}
