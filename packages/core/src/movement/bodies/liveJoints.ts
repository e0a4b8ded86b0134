import type { BodyHandle, JointHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import type { JointRows } from "./jointRows.js";
import type { LiveBody } from "./liveBody.js";
import type { EntityJoint } from "./physicsTypes.js";

interface LiveJoint {
  readonly row: EntityJoint;
  readonly bodyA: BodyHandle;
  readonly bodyB: BodyHandle;
  readonly handle: JointHandle;
}

/** Keeps the stepped backend's joints in step with their rows. */
export class LiveJoints {
  /** The joints that were written since the last `sync`. */
  readonly changed = new Set<string>();
  private readonly joints = new Map<string, LiveJoint>();
  /** A body that meets nothing, for joints to the world. */
  private anchor: BodyHandle | undefined;

  constructor(
    private readonly backend: PhysicsBackend,
    private readonly rows: JointRows,
    private readonly bodies: ReadonlyMap<string, LiveBody>,
  ) {}

  touchAllOf(entityId: string): void {
    for (const id of this.rows.of(entityId)) this.changed.add(id);
  }

  sync(): void {
    if (this.changed.size === 0) return;
    for (const id of [...this.changed].sort()) this.follow(id);
    this.changed.clear();
  }

  private follow(id: string): void {
    const row = this.rows.table.get(id);
    const before = this.joints.get(id);
    const first = row && this.bodies.get(row.a);
    const second = row?.b === undefined ? undefined : this.bodies.get(row.b);
    const bodyA = first?.handle;
    const bodyB = row && row.b === undefined ? this.worldAnchor() : second?.handle;
    if (before) {
      if (before.row === row && before.bodyA === bodyA && before.bodyB === bodyB) return;
      this.backend.removeJoint(before.handle);
      this.joints.delete(id);
    }
    if (!row || bodyA === undefined || bodyB === undefined) return;
    const { a, b, ...properties } = row;
    this.joints.set(id, { row, bodyA, bodyB, handle: this.backend.addJoint({ ...properties, bodyA, bodyB }) });
    // A new joint has woken its bodies in the world's state. One that is only put back must not wake them.
    for (const live of [first, second]) if (live?.sleeping) this.backend.setMotion(live.handle, { sleeping: true });
  }

  private worldAnchor(): BodyHandle {
    this.anchor ??= this.backend.addBody({
      kind: "static",
      shape: { kind: "sphere", radius: 0.01 },
      layers: 0,
      mask: 0,
    });
    return this.anchor;
  }
}
