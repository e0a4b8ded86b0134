import type { SocialScope } from "./socialScope.js";

const RETRY_MS = 1000;

/** One feed of the records, with a copy in memory. Its owner appends one entry at a time. */
export class StoredList<T> {
  /** Replaced at each change. Undefined until it is loaded, and after a write of which nobody knows the outcome. */
  entries: readonly T[] | undefined;
  private loading: Promise<readonly T[]> | undefined;
  private isPeeking = false;

  constructor(
    private readonly scope: SocialScope,
    private readonly action: string,
    private readonly limit: number,
  ) {}

  /** The entries, if they are loaded. If not, it loads them and asks for a frame, after a wait if that fails. */
  peek(): readonly T[] | undefined {
    if (this.entries || this.isPeeking) return this.entries;
    this.isPeeking = true;
    const pollAgain = (): void => {
      this.isPeeking = false;
      this.scope.requestFrame();
    };
    this.load().then(pollAgain, (error) => {
      this.scope.report(error, "reading chat or a feed");
      this.scope.after(RETRY_MS, pollAgain);
    });
    return undefined;
  }

  async load(): Promise<readonly T[]> {
    if (this.entries) return this.entries;
    this.loading ??= this.read().finally(() => {
      this.loading = undefined;
    });
    return this.loading;
  }

  /** The list must be loaded, so that no read which began earlier can undo this. */
  async append(entry: T): Promise<void> {
    const { scope, action, limit } = this;
    try {
      this.entries = (await scope.records.appendFeed({ serverId: scope.recordId, action, entry, limit })) as T[];
    } catch (error) {
      this.entries = undefined;
      throw error;
    } finally {
      scope.requestFrame();
    }
  }

  private async read(): Promise<readonly T[]> {
    const { scope, action, limit } = this;
    this.entries = (await scope.records.loadFeed({ serverId: scope.recordId, action })).slice(-limit) as T[];
    return this.entries;
  }
}
