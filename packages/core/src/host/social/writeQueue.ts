import { type Outcome, refuse } from "../../base/result.js";
import { STORE_UNAVAILABLE } from "../hostRefusal.js";
import { withDeadline } from "../withDeadline.js";
import type { SocialScope } from "./socialScope.js";

const MAX_WAITING = 256;

/** A job reads what it needs, and gives either its answer or the write to make. */
export type WriteJob = () => Promise<Outcome | (() => Promise<void>)>;

/** Makes writes to the records one at a time, and answers each within `storeTimeoutMs`. */
export class WriteQueue {
  private last: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly scope: SocialScope) {}

  /** `store-unavailable` says that the write was not made, and `outcome-unknown` that it may have been. */
  async run(job: WriteJob): Promise<Outcome> {
    if (this.waiting >= MAX_WAITING) return refuse("too-many-pending");
    const { scheduler, storeTimeoutMs, report } = this.scope;
    let failure: Outcome = { ok: false, ...STORE_UNAVAILABLE };
    let isLate = false;
    const attempt = async (): Promise<Outcome> => {
      try {
        const write = isLate ? failure : await job();
        if (typeof write !== "function") return write;
        if (isLate) return failure;
        failure = refuse("outcome-unknown", STORE_UNAVAILABLE.detail);
        await write();
        return { ok: true };
      } catch (error) {
        report(error, "storing chat or a feed");
        return failure;
      } finally {
        this.waiting--;
      }
    };
    this.waiting++;
    const done = this.last.then(attempt);
    this.last = done;
    return withDeadline(scheduler, storeTimeoutMs, done, () => {
      isLate = true;
      return failure;
    });
  }

  /** Resolves once the writes that were asked for have ended. Undefined if they have. */
  idle(): Promise<unknown> | undefined {
    return this.waiting > 0 ? this.last : undefined;
  }
}
