import { getOwn, OperationLedger, setOwn } from "@jgengine/core/internal";
import { escapeText } from "../storage/escapeText.js";
import type { RowWrite } from "../storage/rowWrite.js";
import { loadValue, prepareValue, storeValue } from "../storage/storedValue.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import type { RoomHost } from "./roomHost.js";
import { faultOfLedger } from "./storedFaults.js";

/** How long one who joined without naming a client, and so sends no `keepAlive`, may be silent. */
const UNATTENDED_MS = 24 * 3_600_000;

type Seat = { readonly serverId: string; readonly userId: string };

export function findRecord(ctx: JGQueryCtx, { serverId, userId }: Seat): Promise<JGDoc<"jgMemberRecords"> | null> {
  return ctx.db
    .query("jgMemberRecords")
    .withIndex("by_server_user", (q) => q.eq("serverId", escapeText(serverId)).eq("userId", escapeText(userId)))
    .unique();
}

/** What a member's own calls keep: the outcomes of their commands, their rate, and when they were last heard. */
export class MemberRecord {
  readonly ledger: OperationLedger;
  private windowAt: number;
  private calls: number;

  private constructor(
    private readonly host: RoomHost,
    private readonly seat: Seat,
    private readonly doc: JGDoc<"jgMemberRecords"> | null,
    private readonly kept: Record<string, unknown>,
  ) {
    this.windowAt = doc?.windowAt ?? 0;
    this.calls = doc?.calls ?? 0;
    const rows = <T>(name: string) => ({
      get: (_userId: string, key = "") => getOwn(kept, `${name}:${key}`) as T | undefined,
      put(_userId: string, value: T | undefined, key = ""): void {
        if (value === undefined) delete kept[`${name}:${key}`];
        else setOwn(kept, `${name}:${key}`, value);
      },
    });
    this.ledger = new OperationLedger({ rows, atomically: (work) => work() });
  }

  static async load(ctx: JGQueryCtx, host: RoomHost, seat: Seat): Promise<MemberRecord> {
    const doc = await findRecord(ctx, seat);
    return new MemberRecord(host, seat, doc, doc ? await loadValue(ctx, doc.ledger, faultOfLedger) : {});
  }

  /** Counts a call, unless the member has made too many. */
  allowsCall(): boolean {
    const { count, perMs } = this.host.commandLimit;
    if (Date.now() - this.windowAt >= perMs) [this.windowAt, this.calls] = [Date.now(), 0];
    return ++this.calls <= count;
  }

  /** Plans to store the record as it is now, and unless a job acts for the member, that they were just heard from. */
  plan(client: string | undefined, isHeard = true): RowWrite {
    const { doc, windowAt, calls, seat, host } = this;
    const next = prepareValue("The record of a member's commands", this.kept);
    const idleMs = client === undefined ? Math.max(UNATTENDED_MS, host.idleMs) : host.idleMs;
    const expiresAt = isHeard ? Date.now() + idleMs : doc?.expiresAt;
    const ids = { serverId: escapeText(seat.serverId), userId: escapeText(seat.userId) };
    async function run(ctx: JGMutationCtx): Promise<void> {
      const fields = { ...ids, expiresAt, windowAt, calls, ledger: await storeValue(ctx, next, doc?.ledger) };
      if (doc) await ctx.db.replace(doc._id, fields);
      else await ctx.db.insert("jgMemberRecords", fields);
    }
    return { next, previous: doc?.ledger, run };
  }
}
