import { type Quat, quatAbout } from "../math/quat.js";
import { seededRng } from "../math/rng.js";
import { normalize, type Vec3 } from "../math/vec3.js";
import { createPhysicsWorldBackend } from "../movement/bodies/createPhysicsWorldBackend.js";
import { box, PhysicsTrial } from "../testing/physics/physicsTrial.js";
import type { BodyDesc, BodyShape } from "./backendTypes.js";

/** An empty world on the dependency-free backend. */
export function openTrial(): PhysicsTrial {
  return new PhysicsTrial(createPhysicsWorldBackend({ onWarning() {} }));
}

/** Seeded shapes and poses. Half of them lie on a coarse grid, where faces and edges line up exactly. */
export function dice(seed: number) {
  const rng = seededRng(seed);
  const isCoarse = seed % 2 === 0;
  const between = (min: number, max: number): number => {
    const value = min + rng() * (max - min);
    return isCoarse ? Math.max(min, Math.round(value * 4) / 4) : value;
  };
  const vector = (size: number): Vec3 => [between(-size, size), between(-size, size), between(-size, size)];
  const direction = (): Vec3 => {
    const found = vector(1);
    return found.some((part) => part !== 0) ? normalize(found) : [0, -1, 0];
  };
  const rotation = (): Quat => {
    if (!isCoarse) return quatAbout(direction(), rng() * 6);
    return quatAbout(rng() < 0.5 ? [0, 1, 0] : [1, 0, 0], (Math.floor(rng() * 3) * Math.PI) / 4);
  };
  const shape = (): BodyShape => {
    const size = (): number => between(0.25, 0.75);
    const roll = rng();
    if (roll < 0.2) return { kind: "sphere", radius: size() };
    if (roll < 0.45) return { kind: "capsule", radius: size(), halfHeight: size() };
    if (roll < 0.75) return box(size(), size(), size());
    const tetrahedron = [0, 0.5, 0, 0.5, -0.25, 0, -0.25, -0.25, 0.5, -0.25, -0.25, -0.5];
    return { kind: "convex", points: [...tetrahedron, ...vector(0.75), ...vector(0.75)] };
  };
  return { between, vector, direction, rotation, shape };
}

/** A bowl of rough terrain, and bodies of every shape that fall into it. */
export function bowl(seed: number, count: number): BodyDesc[] {
  const { between, rotation, shape, vector } = dice(seed);
  const heights = Array.from({ length: 81 }, (_, i) => {
    const [x, z] = [(i % 9) - 4, Math.floor(i / 9) - 4];
    return (x * x + z * z) / 3 + between(0, 0.3);
  });
  const ground: BodyShape = { kind: "heightfield", rows: 9, columns: 9, heights, width: 16, depth: 16 };
  const falling = Array.from({ length: count }, (_, i): BodyDesc => {
    const position: Vec3 = [(i % 3) * 2 - 2, 3 + Math.floor(i / 9) * 2.5, (Math.floor(i / 3) % 3) * 2 - 2];
    return {
      shape: shape(),
      position,
      rotation: rotation(),
      velocity: vector(1),
      mass: between(1, 5),
      restitution: 0.3,
    };
  });
  return [{ kind: "static", shape: ground }, ...falling];
}

/** Every bit of a bowl after two seconds, with a rope, a spring and a turning paddle in it. */
export function bowlAsText(): string {
  const trial = openTrial();
  const bodies = bowl(1, 12).map((desc) => trial.backend.addBody(desc));
  trial.add(box(2, 1, 0.2), [0, 1, 0], { kind: "kinematic", angularVelocity: [0, 1, 0] });
  trial.backend.addJoint({ kind: "rope", bodyA: bodies[1], bodyB: bodies[2], length: 2 });
  trial.backend.addJoint({ kind: "spring", bodyA: bodies[3], bodyB: bodies[4], length: 2, stiffness: 30 });
  trial.run(2);
  return JSON.stringify(bodies.map((body) => trial.of(body)));
}
