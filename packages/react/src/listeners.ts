/** Those who hear of one kind of news. */
export class Listeners<TNews extends unknown[] = []> {
  private readonly all = new Set<(...news: TNews) => void>();

  /** Gives the function that takes the listener out again. It may be passed around unbound. */
  readonly add = (listener: (...news: TNews) => void): (() => void) => {
    this.all.add(listener);
    return () => void this.all.delete(listener);
  };

  get isEmpty(): boolean {
    return this.all.size === 0;
  }

  tell(...news: TNews): void {
    for (const listener of [...this.all]) listener(...news);
  }
}
