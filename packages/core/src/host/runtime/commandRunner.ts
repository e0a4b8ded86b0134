import { checkCallback, checkOptions } from "../../base/checkOptions.js";
import { wallClock } from "../../base/platformDefaults.js";
import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import { getOwn } from "../../codec/plainValue.js";
import {
  COMMAND_KEYS,
  type CommandDefinition,
  checkCommand,
  decodeInput,
  readVerdict,
  refusalOf,
} from "../../sim/commandRegistry.js";
import { ACTOR_SCOPE, type CommandScope, type CommandScopeDefinition, resolveScope } from "./commandScope.js";
import { type RunCommandResult, runScoped } from "./runScoped.js";
import type { GameRuntimeSnapshot } from "./snapshot.js";

/** Why `validate` or `apply` refuses. */
export type CommandValidationError = Refusal;

interface ScopeOf<TInput> {
  // As a method, it lets commands of different inputs share one record.
  get(input: TInput, actorUserId: string): CommandScopeDefinition;
}

/** One thing that can be asked of a command world. Input passes `input` or `decode`, `scope`, `validate` and `apply`. */
export interface CommandDef<TInput = unknown, TRaw = TInput>
  extends Omit<CommandDefinition<never, TInput, TRaw>, "validate" | "apply"> {
  /**
   * The rows that are loaded for it. A write to any other is refused as `out-of-scope`. Defaults to the actor and no
   * chunks, and `{}` is the whole world.
   */
  readonly scope?: CommandScopeDefinition | ScopeOf<TInput>["get"];
  /** Gives a refusal, or null to go on. `nowMs` is the host's wall clock. */
  validate?(
    snapshot: GameRuntimeSnapshot,
    input: TInput,
    actorUserId: string,
    nowMs: number,
  ): CommandValidationError | null | undefined;
  /** Gives the next snapshot, or a refusal. Editing the one that it is given throws. */
  apply(
    snapshot: GameRuntimeSnapshot,
    input: TInput,
    actorUserId: string,
    nowMs: number,
  ): GameRuntimeSnapshot | CommandValidationError;
}

/** A command whose input has been read, and which waits for its rows. */
export interface PlannedCommand {
  readonly scope: CommandScope;
  /** The snapshot must hold those rows of `scope` that exist. */
  run(snapshot: GameRuntimeSnapshot, nowMs: number): RunCommandResult;
}

/**
 * Gives a command back, with the type of its input inferred from its schema.
 * @capability Type a command of a command world
 */
export function defineRuntimeCommand<TInput = unknown, TRaw = TInput>(
  command: CommandDef<TInput, TRaw>,
): CommandDef<TInput, TRaw> {
  checkCommandDef("A command", command);
  return command;
}

/** Throws if a command has a wrong or unknown field. */
export function checkCommandDef(label: string, command: CommandDef): void {
  checkOptions(label, command, [...COMMAND_KEYS, "scope"]);
  const { scope = ACTOR_SCOPE, ...rest } = command;
  checkCommand(label, rest as CommandDefinition<never>);
  if (typeof scope === "function") checkCallback(`${label}: scope`, scope);
  else resolveScope(scope, "");
}

/** Reads a command's input, and works out its scope. */
export function planCommand(
  command: CommandDef | undefined,
  raw: unknown,
  actor: string,
): Outcome<{ planned: PlannedCommand }> {
  if (!command) return refuse("unknown-command");
  const decoded = decodeInput(command, raw);
  if (!decoded.ok) return { ok: false, ...refusalOf(decoded) };
  const { scope: declared = ACTOR_SCOPE } = command;
  const resolved = resolveScope(typeof declared === "function" ? declared(decoded.value, actor) : declared, actor);
  if (!resolved.ok) return resolved;
  const { scope } = resolved;
  const run: PlannedCommand["run"] = (snapshot, nowMs) =>
    runScoped(
      snapshot,
      scope,
      (scoped) => {
        const given = [scoped, decoded.value, actor, nowMs] as const;
        return readVerdict(command.validate?.(...given)) ?? command.apply(...given);
      },
      actor,
    );
  return { ok: true, planned: { scope, run } };
}

/**
 * Runs one command as a host would, and leaves the given snapshot as it is. What the command throws is thrown on.
 * @capability Test a command of a command world
 */
export function runCommand(
  snapshot: GameRuntimeSnapshot,
  commands: Readonly<Record<string, CommandDef>>,
  commandName: string,
  input: unknown,
  actorUserId: string,
  nowMs: number = wallClock(),
): RunCommandResult {
  const outcome = planCommand(getOwn(commands, commandName), input, actorUserId);
  return outcome.ok ? outcome.planned.run(snapshot, nowMs) : outcome;
}
