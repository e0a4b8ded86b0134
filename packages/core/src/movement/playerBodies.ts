import { valuesEqual } from "../codec/plainValue.js";
import { type InputFrame, NEUTRAL_INPUT } from "../input/inputFrame.js";
import type { PlayerInputs } from "../sim/playerInputs.js";
import type { Roster } from "../sim/roster.js";
import type { Table } from "../state/table.js";
import type { WorldState } from "../state/worldState.js";
import { type MotionIntents, motionIntentsOf } from "./motionIntents.js";
import { createPossession, type Possession } from "./possession.js";
import { type BodyStep, type Motion, motionOf } from "./stepBody.js";
import { NO_PUSH } from "./stepWalker.js";

type MotionRow = Pick<Motion, "push" | "memory" | "pending" | "walks" | "stance" | "ride">;

const AT_REST: MotionRow = { push: NO_PUSH, memory: null, pending: null, walks: false };

/**
 * The entities that players control. What moves one, beyond its pose, is a row that only its player is sent, so that
 * their client has all that it needs to predict the next step.
 */
export class PlayerBodies {
  readonly possession: Possession;
  private readonly rows: Table<MotionRow>;

  constructor(
    private readonly state: WorldState,
    private readonly roster: Roster,
    private readonly stepBody: BodyStep,
  ) {
    this.rows = state.table({ name: "motion", visibility: "owner" });
    roster.memberTables.push(this.rows);
    this.possession = createPossession(state, roster, (userId) => this.letGo(userId));
  }

  /** A player's body as the world has it, or null. */
  read(userId: string): Motion | null {
    const slot = this.slotOf(userId);
    if (slot === undefined) return null;
    const { entities } = this.state;
    const position = entities.positionAt(slot);
    const rotationY = entities.pose.read(slot, 3);
    const rotationX = entities.tilt.read(slot, 0);
    const rotationZ = entities.tilt.read(slot, 1);
    const speeds = entities.velocity;
    const velocity = [speeds.read(slot, 0), speeds.read(slot, 1), speeds.read(slot, 2)] as const;
    const tilt = rotationX || rotationZ ? ([rotationX, rotationZ] as const) : undefined;
    const { push, memory, pending, walks, stance, ride } = this.rows.get(userId) ?? AT_REST;
    return motionOf({ position, rotationY, velocity, push, stance }, { memory, pending, walks, tilt, ride });
  }

  /** A player's body after one more step. It writes nothing. */
  step(userId: string, motion: Motion, input: InputFrame, dt: number): Motion {
    const { entities, journal } = this.state;
    const slot = this.slotOf(userId);
    if (slot === undefined) return motion;
    // A kept view would be stale by the end of this step, and only give the collector more to copy.
    const entity = entities.read(slot);
    return journal.reading("movement.step", () => this.stepBody.take(motion, entity, input, dt));
  }

  /** The movement part of a step. */
  move(inputs: Pick<PlayerInputs, "inForce" | "isEmpty">, dt: number): void {
    if (inputs.isEmpty && this.rows.size === 0 && !this.stepBody.moves(AT_REST, NEUTRAL_INPUT)) return;
    for (const userId of this.roster.ids()) {
      const input = inputs.inForce(userId);
      const before = this.stepBody.moves(this.rows.get(userId) ?? AT_REST, input) && this.read(userId);
      if (!before) continue;
      this.state.journal.attempt("movement", () => {
        const after = this.step(userId, before, input, dt);
        if (after !== before) this.write(userId, after);
      });
    }
  }

  /** Intents for one who is not in the world are dropped. */
  intentsOf(userId: string): MotionIntents {
    const row = (): MotionRow => this.rows.get(userId) ?? AT_REST;
    return motionIntentsOf(
      () => row().pending,
      (pending) => this.roster.has(userId) && this.putRow(userId, { ...row(), pending }),
    );
  }

  /** Nothing but a vehicle is stepped once its player has left, so no other may seem to move on. Call it in a transaction. */
  halt(entityId: string): void {
    const slot = this.state.entities.slots.get(entityId);
    if (slot !== undefined && !this.stepBody.driving?.has(entityId)) this.state.entities.setVelocity(slot, 0, 0, 0);
  }

  private write(userId: string, motion: Motion): void {
    const { position, rotationY, tilt, velocity, push, memory, pending, walks, stance, ride } = motion;
    const slot = this.slotOf(userId) as number;
    const { entities } = this.state;
    entities.setPose(slot, position[0], position[1], position[2], rotationY);
    if (tilt) entities.setTilt(slot, tilt[0], tilt[1]);
    entities.setVelocity(slot, velocity[0], velocity[1], velocity[2]);
    const row = this.rows.get(userId) ?? AT_REST;
    if (
      push !== row.push ||
      memory !== row.memory ||
      pending !== row.pending ||
      walks !== row.walks ||
      stance !== row.stance ||
      ride !== row.ride
    ) {
      this.putRow(userId, {
        push,
        memory,
        pending,
        walks,
        ...(stance && { stance }),
        ...(ride !== undefined && { ride }),
      });
    }
    if (ride !== undefined) this.stepBody.driving?.onWrite(this.state.bodyOf(userId));
  }

  private putRow(userId: string, row: MotionRow): void {
    if (valuesEqual(row, this.rows.get(userId) ?? AT_REST)) return;
    if (valuesEqual(row, AT_REST)) this.rows.delete(userId);
    else this.rows.set(userId, row);
  }

  private letGo(userId: string): void {
    this.halt(this.state.bodyOf(userId));
    this.rows.delete(userId);
  }

  private slotOf(userId: string): number | undefined {
    return this.state.entities.slots.get(this.state.bodyOf(userId));
  }
}
