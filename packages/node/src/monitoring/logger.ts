import { escapeUnit } from "./escapeUnit.js";

/** The facts of one entry. `event` is a stable kebab-case name, and `err`, if there is one, is what was thrown. */
export interface LogFields {
  readonly event: string;
  readonly [field: string]: unknown;
}

/** Where a server logs. A pino or Bunyan logger fits as it is. Messages are fixed; players' text is only in fields. */
export interface Logger {
  info(fields: LogFields, message: string): void;
  warn(fields: LogFields, message: string): void;
  error(fields: LogFields, message: string): void;
}

const LEVELS = ["info", "warn", "error"] as const;

/**
 * A logger that writes one JSON object a line, to standard output unless it is given somewhere else.
 * @capability Log what a server does as JSON
 */
export function jsonLogger(write: (line: string) => unknown = (line) => process.stdout.write(line)): Logger {
  if (typeof write !== "function") throw new TypeError("jsonLogger takes a function that writes a line, or nothing.");
  const at = (level: keyof Logger): Logger["info"] => {
    return (fields, msg) => {
      const err = "err" in fields ? describeError(fields.err) : undefined;
      const json = JSON.stringify({ time: new Date().toISOString(), level, msg, ...fields, err });
      // JSON leaves these as they are, though a terminal obeys them or a reader breaks the line there.
      write(`${json.replace(/[\u007f-\u009f\u2028\u2029]/g, escapeUnit)}\n`);
    };
  };
  return { info: at("info"), warn: at("warn"), error: at("error") };
}

/** Checks a server's `logger`, and gives one that never throws: a world must not stop because its log has. */
export function guardLogger(logger: Logger): Logger {
  const missing = LEVELS.find((level) => typeof logger?.[level] !== "function");
  if (missing) throw new TypeError(`logger needs a function ${missing}(fields, message), as jsonLogger() has.`);
  let hasFailed = false;
  const onFailure = (error: unknown): void => {
    if (!hasFailed) console.error("[jgengine] The logger failed, so entries may be lost:", error);
    hasFailed = true;
  };
  const at = (level: keyof Logger): Logger["info"] => {
    return (fields, message) => {
      try {
        const written: unknown = logger[level](fields, message);
        if (written instanceof Promise) written.catch(onFailure);
      } catch (error) {
        onFailure(error);
      }
    };
  };
  return { info: at("info"), warn: at("warn"), error: at("error") };
}

function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = error.cause === undefined || depth === 4 ? undefined : describeError(error.cause, depth + 1);
  return { type: error.name, message: error.message, stack: error.stack, cause };
}
