import { checkChoice, checkString } from "../base/checkOptions.js";
import { intercept } from "./intercept.js";
import { History } from "./timing/history.js";

const KEPT_LOGS = 200;
const MAX_MESSAGE = 2000;
const MAX_VALUES = 200;
const LEVELS = ["log", "info", "warn", "error"] as const;

/** The console method that a message came by. */
export type DevtoolsLogLevel = (typeof LEVELS)[number];

/** A message, and how often it came in a row. */
export interface DevtoolsLogEntry {
  /** When it last came, on the tools' clock. */
  readonly atMs: number;
  readonly level: DevtoolsLogLevel;
  readonly message: string;
  readonly count: number;
}

/** The last 200 messages, of up to 2,000 characters each. */
export interface DevtoolsLogs {
  push(level: DevtoolsLogLevel, message: string): void;
  /** Oldest first. */
  list(): DevtoolsLogEntry[];
  clear(): void;
  /** Copies what a console prints, until the function that it gives is called. */
  captureConsole(target: Record<DevtoolsLogLevel, (...parts: unknown[]) => void>): () => void;
}

/** The arguments of a console call as one line of at most 2,000 characters. No value makes it throw. */
export function formatLogMessage(args: readonly unknown[]): string {
  const [first, ...rest] = args;
  const fill = (code: string): string => {
    if (rest.length === 0) return code;
    const text = textOf(rest.shift());
    return code === "%c" ? "" : text;
  };
  const head = typeof first === "string" ? first.replace(/%[sdifoOc]/g, fill) : textOf(first);
  return args.length === 0 ? "" : cut([head, ...rest.map(textOf)].join(" "));
}

function cut(message: string): string {
  return message.length > MAX_MESSAGE ? `${message.slice(0, MAX_MESSAGE - 1)}…` : message;
}

function textOf(value: unknown): string {
  const seen = new Set<unknown>();
  let left = MAX_VALUES;
  function replace(_key: string, part: unknown): unknown {
    if (left-- <= 0) return left === -1 ? "…" : undefined;
    if (typeof part === "bigint" || part instanceof Error) return `${part}`;
    if (typeof part !== "object" || part === null) return part;
    if (seen.has(part)) return "[repeated]";
    seen.add(part);
    return Array.isArray(part)
      ? part.slice(0, MAX_VALUES)
      : part instanceof Map || part instanceof Set
        ? [...part]
        : part;
  }
  try {
    const isData = typeof value === "object" && !(value instanceof Error);
    return (isData && JSON.stringify(value, replace)) || String(value);
  } catch {
    return "[unprintable]";
  }
}

export function createLogs(now: () => number): DevtoolsLogs {
  const history = new History<DevtoolsLogEntry>(KEPT_LOGS);

  function push(level: DevtoolsLogLevel, text: string): void {
    checkChoice("A log's level", level, LEVELS);
    const message = cut(checkString("A log's message", text));
    const last = history.entries.at(-1);
    const repeated = last?.level === level && last.message === message ? history.entries.pop() : undefined;
    history.add({ atMs: now(), level, message, count: (repeated?.count ?? 0) + 1 });
  }

  return {
    push,
    list: () => [...history.entries],
    clear: () => history.clear(),
    captureConsole(target) {
      const stops = LEVELS.map((level) =>
        intercept(target, level, (print, ...parts) => {
          push(level, formatLogMessage(parts));
          print(...parts);
        }),
      );
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
