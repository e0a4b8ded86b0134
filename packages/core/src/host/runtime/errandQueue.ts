import type { Refusal } from "../../base/result.js";
import type { Hold } from "./rowCache.js";

/** What an errand waits for. */
export interface Preparation {
  readonly hold: Hold;
  /** Runs once the rows are loaded and the errand's turn has come. */
  finish?(): Promise<Refusal | undefined>;
}

/** Runs each user's errands in the order that they came, though their rows load side by side. */
export class ErrandQueue {
  private readonly tails = new Map<string, Promise<unknown>>();

  /** `guard` bounds a wait for the store, and turns its failure into a refusal. */
  constructor(private readonly guard: (waiting: Promise<Refusal | undefined>) => Promise<Refusal | undefined>) {}

  run<T>(userId: string, { hold, finish }: Preparation, work: (failure?: Refusal) => Promise<T>): Promise<T> {
    const start = (failure?: Refusal): { result: Promise<T> } => {
      try {
        return { result: work(failure) };
      } finally {
        hold.release();
      }
    };
    const earlier = this.tails.get(userId);
    if (!earlier && !hold.loading && !finish) return start().result;

    const loaded = hold.loading && this.guard(hold.loading.then(() => undefined));
    const started = Promise.all([loaded, earlier]).then(async ([failure]) =>
      start(failure ?? (finish && (await this.guard(finish())))),
    );
    const forget = (): void => {
      if (this.tails.get(userId) === tail) this.tails.delete(userId);
    };
    const tail = started.then(forget, forget);
    this.tails.set(userId, tail);
    return started.then(({ result }) => result);
  }
}
