import type { Dice } from "../simulate/dice.js";

/** What a parser made of an input. One that throws an error of the product's own making has refused it too. */
export type Verdict = "decoded" | "refused";

/** Makes one input from the dice alone, and gives it to a parser. It uses `node:assert` for what must hold afterwards. */
export type Trial = (dice: Dice, show: <T>(input: T) => T) => Verdict | Promise<Verdict>;

/** Prepares the valid inputs of one parser. */
export type Target = () => Trial | Promise<Trial>;

/** The verdict of a parser that returns its refusals. */
export function verdictOf({ ok }: { readonly ok: boolean }): Verdict {
  return ok ? "decoded" : "refused";
}

/** What a child process is to do. Each target takes seeds from `seed` on, until it has had its cases or its CPU time. */
export interface Job {
  readonly targets: readonly string[];
  readonly seed: number;
  readonly cases?: number;
  readonly cpuMs?: number;
  /** The CPU time that one case may take. */
  readonly caseMs: number;
  /** The size that the heap may reach, and buffers too. */
  readonly memoryMb: number;
  /** Whether each input is printed. */
  readonly shows?: boolean;
}

/** A line from a child process. */
export type News =
  | readonly [kind: "case", target: string, seed: number]
  | readonly [kind: Verdict]
  | readonly [kind: "fault", problem: string];
