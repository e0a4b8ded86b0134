import type { Outcome } from "@jgengine/core/host";
import { copyInput, getOwn, isRefusal, parseOperationId, planCommand, refuse } from "@jgengine/core/internal";
import type { CommandScope } from "@jgengine/core/runtime/commandRunner";
import type { GameRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { isId, resolveUserId, UNKNOWN_CALLER } from "../identity.js";
import { unescapeText } from "../storage/escapeText.js";
import { LimitError, refusingLimits } from "../storage/limits.js";
import { type RowWrite, runWrites } from "../storage/rowWrite.js";
import { requireRoomToStore } from "../storage/storedValue.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";
import { findMember, hasSeat, type Member } from "./findMember.js";
import { MemberRecord } from "./memberRecord.js";
import type { RoomHost } from "./roomHost.js";
import type { RunCommandOutcome } from "./roomWire.js";
import { StoredWorld } from "./storedWorld.js";
import { findServer, type ServerDoc } from "./worldDocs.js";

/** The rows to load. A field that is left out means all of its kind, which costs a read for each. */
export type LoadSnapshotScope = CommandScope;

/** The arguments of `helpers.runCommand`. Never let a client supply `scope` or `actorUserId`. */
export type RunCommandArgs = {
  serverId: string;
  command: string;
  input?: unknown;
  externalId?: string;
  /** A retry with the same one gets the first outcome, and neither applies nor calls `beforePersist` again. */
  opId?: string;
  /** The member to act as, in place of the caller, as a scheduled job must. It may run `serverOnly` commands. */
  actorUserId?: string;
  /** Stands in for the command's own. */
  scope?: LoadSnapshotScope;
  /**
   * Runs once the command has been accepted and its rows are known to fit, in the same transaction. Write your own
   * tables here. To refuse, return `{ reason }` before writing anything. A throw undoes the whole mutation.
   */
  beforePersist?(
    snapshot: GameRuntimeSnapshot,
    context: { server: ServerDoc; before: GameRuntimeSnapshot; actorUserId: string },
  ): unknown;
};

const UNREADABLE = refuse("store-unavailable", "A row could not be read. The log has the cause.");

interface Applied {
  readonly before: GameRuntimeSnapshot;
  readonly snapshot: GameRuntimeSnapshot;
}

/** Checks the caller, runs a command on the rows of its scope, and stores what changed with the operation's outcome. */
export async function runCommand(
  ctx: JGMutationCtx,
  host: RoomHost,
  args: RunCommandArgs,
  client?: string,
): Promise<RunCommandOutcome> {
  const userId =
    args.actorUserId === undefined
      ? await resolveUserId(ctx, host.auth, args.externalId)
      : unescapeText(args.actorUserId);
  if (userId === null) return UNKNOWN_CALLER;
  const member = await findMember(ctx, unescapeText(args.serverId), userId);
  const server = member && hasSeat(member, client) ? await findServer(ctx, member.serverId) : null;
  if (!member || !server) return refuse("not-a-member");
  if (member.role === "spectator") return refuse("spectator", "A spectator cannot run commands.");
  const runtime = host.gameOf(member.gameId)?.runtime;
  if (!runtime) return refuse("unknown-game");
  if (args.opId !== undefined && !isId(args.opId)) return refuse("malformed-message", "opId is empty or too long.");

  const address = { ...runtime, serverId: member.serverId };
  const operation = args.opId === undefined ? undefined : parseOperationId(args.opId);
  const record = await MemberRecord.load(ctx, host, member);
  const settle = (outcome: Outcome): Outcome =>
    operation ? record.ledger.once(userId, operation, () => outcome) : outcome;
  if (operation && record.ledger.knows(userId, operation)) return settle({ ok: true });
  if (args.actorUserId === undefined && !record.allowsCall()) return refuse("rate-limited");

  // Passing a limit, or a row that cannot be read, writes nothing, not even the outcome.
  const planned = await refusingLimits<{ result: Outcome<Applied>; writes: RowWrite[] }>(async () => {
    const world = new StoredWorld(ctx, address, server);
    const result = await apply(host, world, member, args);
    if (result === UNREADABLE) return result;
    const writes = result.ok ? await world.plan(result.snapshot, Date.now()) : [];
    await requireRoomToStore(ctx, [...writes, record.plan(member.doc.client)]);
    return { ok: true, result, writes };
  });
  if (!planned.ok) return planned;

  let { result, writes } = planned;
  if (result.ok && args.beforePersist) {
    const verdict = await args.beforePersist(result.snapshot, { server, before: result.before, actorUserId: userId });
    // It may have written the documents that were read.
    const world = new StoredWorld(ctx, address, await ctx.db.get(server._id));
    writes = isRefusal(verdict) ? [] : await world.plan(result.snapshot, Date.now());
    if (isRefusal(verdict)) result = refuse(verdict.reason, verdict.detail);
  }
  const outcome = settle(result.ok ? { ok: true } : result);
  await runWrites(ctx, [...writes, record.plan(member.doc.client, args.actorUserId === undefined)]);
  return outcome;
}

async function apply(
  host: RoomHost,
  world: StoredWorld,
  { gameId, serverId, userId }: Member,
  { command: escaped, input, scope, actorUserId }: RunCommandArgs,
): Promise<Outcome<Applied>> {
  const name = unescapeText(escaped);
  const declared = getOwn(host.gameOf(gameId)?.runtime.commands, name);
  const command = declared?.serverOnly && actorUserId === undefined ? undefined : declared;
  const copied = copyInput(input);
  if (!copied.ok) return copied;
  function guarded<T>(work: () => Outcome<T>): Outcome<T> {
    try {
      return work();
    } catch (error) {
      host.report(error, `command "${name}"`, { gameId, serverId });
      return refuse("command-failed");
    }
  }
  const plan = guarded(() => planCommand(command && scope ? { ...command, scope } : command, copied.input, userId));
  if (!plan.ok) return plan;
  const before = await world.load(plan.planned.scope).catch((error: unknown) => {
    if (error instanceof LimitError) throw error;
    host.report(error, "loading rows", { gameId, serverId });
  });
  if (!before) return UNREADABLE;
  const result = guarded(() => plan.planned.run(before, Date.now()));
  return result.ok ? { ...result, before } : result;
}
