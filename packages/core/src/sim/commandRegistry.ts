import { checkCallbacks, checkChoice, checkOptions, checkString } from "../base/checkOptions.js";
import { requireSync } from "../base/errors.js";
import { isRefusal, type Refusal } from "../base/result.js";

/** What a decoder makes of untrusted input. */
export type CommandDecodeResult<TInput> = { ok: true; value: TInput } | ({ ok: false } & Refusal);

/** Turns untrusted input into a command's own type, or refuses it. */
export type CommandDecoder<TInput> = (input: unknown) => CommandDecodeResult<TInput>;

/** A command's refusal. */
export type CommandRejection = Refusal;

type SchemaIssue = { readonly message: string; readonly path?: readonly (PropertyKey | { key: PropertyKey })[] };
type SchemaResult<T> = { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

/** A schema from any library that follows Standard Schema, such as zod, valibot or ArkType. It must be synchronous. */
export interface StandardSchema<TRaw, TInput> {
  readonly "~standard": {
    readonly validate: (value: unknown) => SchemaResult<TInput> | Promise<SchemaResult<TInput>>;
    readonly types?: { readonly input: TRaw; readonly output: TInput };
  };
}

/** One thing that can be asked of a world. Input passes `input` or `decode`, then `validate`, and reaches `apply`. */
export interface CommandDefinition<TState, TInput = unknown, TRaw = TInput> {
  /** Input that fails it is refused as `invalid-input`, with the field's name in `detail`. */
  readonly input?: StandardSchema<TRaw, TInput>;
  /** In place of `input`, for checks written by hand. */
  decode?(input: unknown): CommandDecodeResult<TInput>;
  /** Gives a refusal, or null to go on. */
  validate?(state: TState, input: TInput): CommandRejection | null | undefined;
  /** Makes the change. In a world it too may give a refusal, which undoes whatever it wrote. */
  apply(state: TState, input: TInput): unknown;
  /**
   * No client may run it.
   * @capability Keep clients from running a command
   */
  readonly serverOnly?: boolean;
  /**
   * False lets a host answer before the writes are stored, so a crash may lose them.
   * @capability Answer a frequent command without waiting for the disk
   */
  readonly durable?: boolean;
}

/** How a command ended. */
export type CommandResult<TState> =
  { status: "applied"; state: TState } | ({ status: "rejected" } & Refusal) | { status: "unknown-command" };

/** Commands by name, over any kind of state. */
export interface CommandRegistry<TState> {
  /** Throws if the name is taken. */
  define<TInput = unknown, TRaw = TInput>(name: string, definition: CommandDefinition<TState, TInput, TRaw>): void;
  /** The result's `state` is what `apply` returned, or the given state if it returned nothing. */
  run(state: TState, name: string, input?: unknown): CommandResult<TState>;
  has(name: string): boolean;
  names(): string[];
}

/** The keys of `CommandDefinition`. */
export const COMMAND_KEYS: readonly string[] = ["input", "decode", "validate", "apply", "serverOnly", "durable"];
const MAX_DETAIL_LENGTH = 300;

/** Throws if a command's definition has a wrong or unknown field. */
export function checkCommand(label: string, command: CommandDefinition<never, unknown, unknown>): void {
  checkOptions(label, command, COMMAND_KEYS);
  if (typeof command.apply !== "function") throw new TypeError(`${label} needs an apply function.`);
  checkCallbacks(`${label}: `, command, ["decode", "validate", "apply"]);
  if (command.input && command.decode) throw new TypeError(`${label} has both input and decode. Give one.`);
  if (command.input && typeof command.input["~standard"]?.validate !== "function") {
    throw new TypeError(`${label}: input must be a Standard Schema, such as z.object(…). A function goes in decode.`);
  }
  checkChoice(`${label}: serverOnly`, command.serverOnly ?? false, [true, false]);
  checkChoice(`${label}: durable`, command.durable ?? true, [true, false]);
}

/** Only a refusal's own fields, cut to a length that is fit to store and send. */
export function refusalOf({ reason, detail }: Refusal): Refusal {
  const cut = (text: string): string => text.slice(0, MAX_DETAIL_LENGTH);
  return { reason: cut(reason), ...(typeof detail === "string" && { detail: cut(detail) }) };
}

/** A refusal as a command's result. */
export function rejected(refusal: Refusal): CommandResult<never> {
  return { status: "rejected", ...refusalOf(refusal) };
}

/** The refusal that `validate` gave, if any. Whatever else it gave throws. */
export function readVerdict(verdict: unknown): Refusal | undefined {
  requireSync(verdict);
  if (isRefusal(verdict)) return verdict;
  if (verdict != null) throw new TypeError(`validate gave ${String(verdict)}. It must give null or { reason }.`);
  return undefined;
}

/** Decodes, validates and applies. */
export function runDefinition<TState>(
  command: CommandDefinition<TState>,
  state: TState,
  raw: unknown,
): CommandResult<TState> {
  const decoded = decodeInput(command, raw);
  if (!decoded.ok) return rejected(decoded);
  const refusal = readVerdict(command.validate?.(state, decoded.value));
  if (refusal) return rejected(refusal);
  const next = command.apply(state, decoded.value);
  requireSync(next);
  return { status: "applied", state: next === undefined ? state : (next as TState) };
}

/** Passes untrusted input through a command's schema or decoder. */
export function decodeInput(
  command: Pick<CommandDefinition<never>, "input" | "decode">,
  raw: unknown,
): CommandDecodeResult<unknown> {
  if (command.input) return decodeBySchema(command.input, raw);
  if (!command.decode) return { ok: true, value: raw };
  const decoded = command.decode(raw);
  requireSync(decoded);
  if (decoded?.ok === true || isRefusal(decoded)) return decoded;
  throw new TypeError(`decode gave ${String(decoded)}. It must give { ok: true, value } or { ok: false, reason }.`);
}

function decodeBySchema<T>(schema: StandardSchema<unknown, T>, raw: unknown): CommandDecodeResult<T> {
  const result = schema["~standard"].validate(raw) as SchemaResult<T>;
  requireSync(result);
  if (result.issues === undefined) return { ok: true, value: result.value };
  const describe = ({ path = [], message }: SchemaIssue): string => {
    const field = path.map((part) => String(typeof part === "object" ? part.key : part)).join(".");
    return `${field || "input"}: ${message}`;
  };
  return { ok: false, reason: "invalid-input", detail: result.issues.slice(0, 3).map(describe).join("; ") };
}

/** Checks a command and files it under a name that must be free. */
export function addCommand<TState>(
  commands: Map<string, CommandDefinition<TState>>,
  name: string,
  definition: CommandDefinition<TState>,
): void {
  checkCommand(`Command "${checkString("A command's name", name)}"`, definition);
  if (commands.has(name)) throw new Error(`Command "${name}" is already defined.`);
  commands.set(name, definition);
}

/** Makes a registry of its own, such as for a reducer. A world's commands are in `ctx.game.commands`. */
export function createCommandRegistry<TState>(): CommandRegistry<TState> {
  const commands = new Map<string, CommandDefinition<TState>>();
  return {
    define: (name, definition) => addCommand(commands, name, definition),
    run(state, name, input) {
      const command = commands.get(name);
      return command ? runDefinition(command, state, input) : { status: "unknown-command" };
    },
    has: (name) => commands.has(name),
    names: () => [...commands.keys()],
  };
}
