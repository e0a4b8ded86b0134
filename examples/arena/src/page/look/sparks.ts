import type { Vec3 } from "@jgengine/core";
import { BoxGeometry, Color, InstancedMesh, MeshBasicMaterial, Object3D, Vector3 } from "three";

const CAPACITY = 256;
const GRAVITY = 14;
const TRACER_SECONDS = 0.16;

/** A glowing box that shrinks away to nothing. */
interface Spark {
  readonly shape: Object3D;
  readonly width: number;
  readonly color: Color;
  readonly seconds: number;
  readonly length: number;
  readonly velocity: Vector3;
  readonly gravity: number;
  age: number;
}

/** Tracers and debris, drawn in one call. When there are too many, the oldest go. */
class Sparks {
  readonly mesh = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), CAPACITY);
  private live: Spark[] = [];

  constructor() {
    this.mesh.frustumCulled = false;
    // The shader is built with colours only if there is one by its first frame.
    this.mesh.setColorAt(0, new Color());
  }

  /** Its middle moves as it shrinks, so its tip stays put and its tail flies from the gun. */
  tracer(from: Vec3, to: Vec3, color: string, width: number): void {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const shape = new Object3D();
    shape.position.lerpVectors(start, end, 0.5);
    shape.lookAt(end);
    const length = start.distanceTo(end);
    const velocity = end.sub(start).divideScalar(2 * TRACER_SECONDS);
    this.add({ shape, width, length, color: new Color(color), seconds: TRACER_SECONDS, velocity, gravity: 0 });
  }

  burst(at: Vec3, color: string, count: number, width: number): void {
    for (let i = 0; i < count; i++) {
      const shape = new Object3D();
      const velocity = new Vector3().randomDirection().multiplyScalar(2 + 3 * Math.random());
      velocity.y += 2;
      shape.position.set(...at);
      shape.quaternion.random();
      const seconds = 0.25 + 3 * width;
      this.add({ shape, width, length: width, color: new Color(color), seconds, velocity, gravity: GRAVITY });
    }
  }

  /** Each spark is drawn before it ages, so that even a slow frame shows it once. */
  advance(seconds: number): void {
    const { mesh } = this;
    this.live = this.live.filter((spark) => spark.age < spark.seconds);
    for (const [index, spark] of this.live.entries()) {
      const { shape, width, length, velocity, gravity } = spark;
      shape.scale.set(width, width, length).multiplyScalar(1 - spark.age / spark.seconds);
      shape.updateMatrix();
      mesh.setMatrixAt(index, shape.matrix);
      mesh.setColorAt(index, spark.color);
      spark.age += seconds;
      shape.position.addScaledVector(velocity.setY(velocity.y - gravity * seconds), seconds);
    }
    mesh.count = this.live.length;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private add(spark: Omit<Spark, "age">): void {
    if (this.live.push({ ...spark, age: 0 }) > CAPACITY) this.live.shift();
  }
}

export const sparks = new Sparks();
