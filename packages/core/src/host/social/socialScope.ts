import type { ErrorReporter } from "../../base/errors.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";

/** What the social parts of one loaded world share. */
export interface SocialScope {
  readonly gameId: string;
  readonly serverId: string;
  readonly recordId: string;
  readonly records: HostPersistence;
  readonly scheduler: Scheduler;
  readonly storeTimeoutMs: number;
  readonly report: ErrorReporter;
  wallClock(): number;
  randomId(): string;
  /** Like the scheduler's, but it never runs once the world has closed. */
  after(delayMs: number, run: () => void): void;
  /** Has subscriptions polled soon. */
  requestFrame(): void;
  /** Like `requestFrame`, for what changes all the time: it causes no more frames than the world's rate. */
  frameLater(): void;
}
