import { messageOf } from "@jgengine/core/internal";
// Results go to standard output. Progress and failures go to standard error, so that `--json` can be piped.
import { Option } from "commander";

/** What `jsonOption` adds to a command's options. */
export interface JsonOptions {
  readonly json?: boolean;
}

/** Tells of long work. On a terminal it rewrites one line; elsewhere it prints a line every two seconds at most. */
export interface Progress {
  update(detail: string): void;
  /** Call it before printing anything else. */
  end(): void;
}

const CLEAR_LINE = "\r\x1b[2K";

/** The `--json` of a command whose result is data. */
export function jsonOption(): Option {
  return new Option("--json", "print the result as JSON");
}

/** Prints a command's result: as JSON if that was asked for, and otherwise as the lines that `describe` gives. */
export function printResult<T>({ json }: JsonOptions, result: T, describe: (result: T) => readonly string[]): void {
  const text = json ? JSON.stringify(result, null, 2) : describe(result).map(printable).join("\n");
  process.stdout.write(`${text}\n`);
}

/** Announces a piece of work, such as "Installing". */
export function startProgress(label: string): Progress {
  const { stderr } = process;
  let shownAt = performance.now();
  const show = (line: string): void => {
    const text = printable(line);
    stderr.write(stderr.isTTY ? `${CLEAR_LINE}${text.slice(0, (stderr.columns || 80) - 1)}` : `${text}\n`);
    shownAt = performance.now();
  };
  show(`${label}...`);
  return {
    update(detail) {
      if (performance.now() - shownAt >= (stderr.isTTY ? 100 : 2000)) show(`${label}: ${detail}`);
    },
    end() {
      if (stderr.isTTY) stderr.write(CLEAR_LINE);
    },
  };
}

/** Prints what a command threw and sets the exit code to 1. `JGENGINE_DEBUG=1` adds the stack and the causes. */
export function reportFailure(error: unknown): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  console.error(process.env.JGENGINE_DEBUG ? error : `error: ${printable(messageOf(error))}`);
  process.exitCode = 1;
}

/** Players' text reaches the terminal, where a control character would be an instruction. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
