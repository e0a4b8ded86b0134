import type { ActionCodesMap } from "@jgengine/core";
import { codesOf } from "@jgengine/core/input";

/**
 * The bound keys and mouse buttons that are down. It tells `onChange` the held actions at each press and release, and
 * does not wait for a drawn frame, so the world hears of even the shortest tap.
 */
export class HeldCodes {
  readonly bound: readonly string[];
  private readonly down = new Set<string>();

  constructor(
    private readonly bindings: ActionCodesMap,
    private readonly onChange: (held: string[]) => void,
  ) {
    this.bound = Object.values(bindings).flatMap(codesOf);
  }

  press(code: string): void {
    if (!this.bound.includes(code)) return;
    this.down.add(code);
    this.report();
  }

  release(code: string): void {
    if (this.down.delete(code)) this.report();
  }

  releaseAll(): void {
    if (this.down.size === 0) return;
    this.down.clear();
    this.report();
  }

  private report(): void {
    const { bindings, down } = this;
    this.onChange(Object.keys(bindings).filter((action) => codesOf(bindings[action]).some((code) => down.has(code))));
  }
}
