import type { ConnectedWorld } from "@jgengine/ws";

const SHORTEST_WALK_MS = 700;
const LONGEST_WALK_MS = 1700;
/** A key is held this long for its answer, so that slow answers are counted too. Beyond it, the way is taken to be blocked. */
const LONGEST_ANSWER_MS = 5000;
/** An avatar that never comes to rest, such as one on a lift, walks on after this long. */
const LONGEST_REST_MS = LONGEST_ANSWER_MS;

/**
 * Walks a player about: some way in a random direction, a stop, and off again. From a standstill, the first frame that
 * shows the avatar elsewhere is the answer to the key press, and the wait for it is the input's latency.
 */
export class Walker {
  private isWalking = false;
  private isAtRest = false;
  private untilMs: number | undefined;
  private look = { yaw: 0, pitch: 0 };
  /** Set from a start at a standstill until the avatar moves. */
  private pressedAtMs: number | undefined;
  private last: { readonly tick: number; readonly x?: number; readonly z?: number } | undefined;

  constructor(
    private readonly world: Pick<ConnectedWorld, "ctx" | "userId" | "setInput">,
    private readonly onMoved: (latencyMs: number) => void,
  ) {}

  /** Call once a frame has been applied. */
  onFrame(nowMs: number): void {
    const { world, last } = this;
    const tick = world.ctx.sim.tick();
    if (tick === last?.tick) return;
    const [x, , z] = world.ctx.scene.entity.get(world.ctx.player.possession.active(world.userId))?.position ?? [];
    this.last = { tick, x, z };
    if (!last || x === undefined) return;
    const hasMoved = x !== last.x || z !== last.z;
    if (hasMoved && this.pressedAtMs !== undefined) {
      this.onMoved(nowMs - this.pressedAtMs);
      this.pressedAtMs = undefined;
    }
    this.isAtRest = !hasMoved;
  }

  /** Call on a timer of its own, so that presses fall at any moment of the server's step. */
  advance(nowMs: number): void {
    this.untilMs ??= nowMs + LONGEST_REST_MS;
    if (this.pressedAtMs !== undefined && nowMs - this.pressedAtMs < LONGEST_ANSWER_MS) return;
    if (nowMs < this.untilMs && (this.isWalking || !this.isAtRest)) return;
    this.isWalking = !this.isWalking;
    if (this.isWalking) {
      this.untilMs = nowMs + SHORTEST_WALK_MS + Math.random() * (LONGEST_WALK_MS - SHORTEST_WALK_MS);
      this.pressedAtMs = this.isAtRest ? nowMs : undefined;
      this.look = { yaw: (2 * Math.random() - 1) * Math.PI, pitch: 0 };
    } else {
      this.untilMs = nowMs + LONGEST_REST_MS;
      this.pressedAtMs = undefined;
      this.isAtRest = false;
    }
    this.world.setInput({ held: this.isWalking ? ["moveForward"] : [], look: this.look });
  }
}
