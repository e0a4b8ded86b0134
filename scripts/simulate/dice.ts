import { seededRng } from "@jgengine/core";

/** The choices of one run, all from its seed. */
export class Dice {
  private readonly random: () => number;

  constructor(seed: number) {
    this.random = seededRng(`simulation ${seed}`);
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  /** A whole number from `min` to `max`. */
  between(min: number, max: number): number {
    return min + Math.floor(this.random() * (max - min + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }
}
