import { checkString } from "../base/checkOptions.js";
import { isRefusal, type Outcome, refuse } from "../base/result.js";
import type { Journal } from "../state/journal.js";
import { addCommand, type CommandDefinition, type CommandResult, rejected, runDefinition } from "./commandRegistry.js";
import type { Roster } from "./roster.js";

/**
 * `ctx.game.commands`. A run is atomic: if it refuses or throws, its writes, RNG draws and events are undone. A throw
 * is reported, and the result is a rejection with the reason `command-failed`.
 */
export interface GameCommands<C> {
  define<TInput = unknown, TRaw = TInput>(name: string, definition: CommandDefinition<C, TInput, TRaw>): void;
  /** Runs a command as the present actor. */
  run(name: string, input?: unknown): CommandResult<C>;
  /** @capability Run a command for a player, from a system */
  runAs(userId: string, name: string, input?: unknown): CommandResult<C>;
  has(name: string): boolean;
  names(): string[];
}

/** `ctx.game.commands`, and the way in for players. */
export interface Commands<C> {
  readonly api: GameCommands<C>;
  /** Runs a command for a member. One that is `serverOnly` is as unknown to them as one that does not exist. */
  runForPlayer(userId: string, name: string, input: unknown): CommandResult<C>;
  isDurable(name: string): boolean;
}

/** A command's result as its sender gets it. */
export function outcomeOf(result: CommandResult<unknown>): Outcome {
  if (result.status === "applied") return { ok: true };
  return result.status === "rejected" ? refuse(result.reason, result.detail) : refuse("unknown-command");
}

/** `apply: (ctx) => store.update(…)` gives back a frozen row, which may have a `reason` among its own fields. */
function isStoredValue(value: object): boolean {
  return Object.isFrozen(value) && Object.keys(value).some((key) => !["ok", "reason", "detail"].includes(key));
}

/** Whether `apply` meant to refuse, even if it did so in the wrong form. */
function meansRefusal(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { ok, reason } = value as { ok?: unknown; reason?: unknown };
  return (ok === false || reason != null) && !isStoredValue(value);
}

/** Makes a world's commands. `context` gives the context that they are run on. */
export function createCommands<C>(journal: Journal, roster: Roster, context: () => C): Commands<C> {
  const commands = new Map<string, CommandDefinition<C>>();

  function apply(command: CommandDefinition<C>, input: unknown): CommandResult<C> {
    const result = runDefinition(command, context(), input);
    if (result.status !== "applied") return result;
    const returned: unknown = result.state;
    if (!meansRefusal(returned)) return { status: "applied", state: context() };
    if (isRefusal(returned)) return rejected(returned);
    throw new TypeError('apply refused without a reason that is a string. Give one, as in { reason: "too-far" }.');
  }

  function run(userId: string | undefined, name: string, input: unknown): CommandResult<C> {
    if (journal.readOnly)
      throw new Error(
        `Command "${name}" cannot run where the world is read-only. On a mirror, call world.run("${name}", input).`,
      );
    const command = commands.get(name);
    if (!command) return { status: "unknown-command" };
    const work = (): CommandResult<C> => apply(command, input);
    try {
      return journal.transact(
        userId === undefined ? work : () => roster.actAs(roster.get(userId) ?? { userId, isNew: false }, work),
        (result) => result.status !== "applied",
      );
    } catch (error) {
      journal.report(error, `command "${name}"`);
      return rejected({ reason: "command-failed" });
    }
  }

  return {
    api: {
      define(name, definition) {
        addCommand(commands, name, definition);
        journal.onUndo(() => commands.delete(name));
      },
      run: (name, input) => run(undefined, name, input),
      runAs: (userId, name, input) => run(checkString("The user id of runAs", userId), name, input),
      has: (name) => commands.has(name),
      names: () => [...commands.keys()],
    },
    runForPlayer(userId, name, input) {
      if (commands.get(name)?.serverOnly) return { status: "unknown-command" };
      return roster.has(userId) ? run(userId, name, input) : rejected({ reason: "not-a-member" });
    },
    isDurable: (name) => commands.get(name)?.durable ?? true,
  };
}
