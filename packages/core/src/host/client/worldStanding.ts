import type { ErrorReporter } from "../../base/errors.js";
import type { Refusal } from "../../base/result.js";
import type { PlayableWorld, WorldStatus } from "../../game/playableWorld.js";
import { Observed } from "./observed.js";

/** Whether a client's world is live, and why it closed. Once it has closed, it stays so. */
export class WorldStanding {
  closedBy: Refusal | null = null;
  /** The part of a world that shows this. Add it with `withMembers`. */
  readonly members: Pick<PlayableWorld, "status" | "closedBy" | "onStatus">;
  private readonly status: Observed<WorldStatus>;

  constructor(onError: ErrorReporter) {
    const status = new Observed<WorldStatus>("reconnecting", onError);
    const closedBy = (): Refusal | null => this.closedBy;
    this.status = status;
    this.members = {
      get status() {
        return status.value;
      },
      get closedBy() {
        return closedBy();
      },
      onStatus: status.subscribe,
    };
  }

  /** Resolves at the next change of status. The first is to `connected` or to `closed`. */
  changed(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.status.subscribe(() => {
        stop();
        resolve();
      });
    });
  }

  setConnected(isConnected: boolean): void {
    if (!this.closedBy) this.status.set(isConnected ? "connected" : "reconnecting");
  }

  /** Only the first call counts. Listeners are told once `letGo` has run. */
  close(refusal: Refusal, letGo: () => void): void {
    if (this.closedBy) return;
    this.closedBy = refusal;
    letGo();
    this.status.set("closed");
  }
}

/** `Object.assign`, but getters stay getters. */
export function withMembers<T extends object, U extends object>(world: T, members: U): T & U {
  return Object.defineProperties(world, Object.getOwnPropertyDescriptors(members)) as T & U;
}
