import { type Outcome, type Refusal, refuse } from "../base/result.js";
import type { HostedWorld, HostRows } from "./hostedWorld.js";

/** How many operations a client may have in flight, and so how many outcomes a world remembers for it. */
export const OP_LEDGER_LIMIT = 64;
const CLIENTS_PER_USER = 64;
/** A world keeps the outcomes of those who have left until so many more leaves. */
export const PAST_MEMBERS_KEPT = 4096;

/** Names one command for good: a client's random id, and a number that it counts from 1. */
export interface OperationId {
  readonly client: string;
  readonly seq: number;
}

/** What is known of one client's operations. Those in the window that `unapplied` does not list were applied. */
interface Account {
  readonly highest: number;
  /** Nothing is known of operations up to this one. */
  readonly floor: number;
  /** Each with its refusal, or with null if it never arrived. */
  readonly unapplied: readonly (readonly [number, Refusal | null])[];
}

/** The text form of an operation id. */
export function formatOperationId({ client, seq }: OperationId): string {
  return `${client}:${seq}`;
}

/** Reads `client:seq`. Any other text names a client with one operation. */
export function parseOperationId(text: string): OperationId {
  const match = /^(.*):([1-9]\d{0,14})$/s.exec(text);
  return match ? { client: match[1], seq: Number(match[2]) } : { client: text, seq: 1 };
}

/** Makes a retried command apply once. Its rows commit with the command's writes, so no crash can part them. */
export class OperationLedger {
  private readonly accounts: HostRows<Account>;
  /** By user: their clients, the one that joined last at the end. */
  private readonly clients: HostRows<readonly string[]>;

  constructor(
    private readonly world: Pick<HostedWorld, "rows" | "atomically">,
    private readonly clientsPerUser = CLIENTS_PER_USER,
  ) {
    this.accounts = world.rows("operations");
    this.clients = world.rows("clients");
  }

  /** Notes a client that joins, having sent `sent` operations. If it has been forgotten, so have their outcomes. */
  register(userId: string, client: string, sent: number): Account {
    const clients = [...(this.clients.get(userId) ?? []).filter((other) => other !== client), client];
    const account = this.accounts.get(userId, client) ?? { highest: sent, floor: sent, unapplied: [] };
    this.world.atomically(() => {
      for (const old of clients.slice(0, -this.clientsPerUser)) this.accounts.put(userId, undefined, old);
      this.clients.put(userId, clients.slice(-this.clientsPerUser));
      this.accounts.put(userId, account, client);
    });
    return account;
  }

  /**
   * Notes that a user leaves a world whose rows are all loaded, and forgets the outcomes of whoever left `kept` leaves ago
   * and has stayed away. Call it in a transaction.
   */
  noteLeave(userId: string, isMember: (userId: string) => boolean, kept = PAST_MEMBERS_KEPT): void {
    // A ring of the latest leavers, and each one's latest place in it.
    const [ring, places] = [this.world.rows<string>("leavers"), this.world.rows<number>("leaverPlaces")];
    const count = this.world.rows<number>("leaveCount");
    const place = (count.get("") ?? 0) % kept;
    const oldest = ring.get(`${place}`);
    if (oldest !== undefined && oldest !== userId && places.get(oldest) === place) {
      places.put(oldest, undefined);
      if (!isMember(oldest)) this.forget(oldest);
    }
    count.put("", place + 1);
    ring.put(`${place}`, userId);
    places.put(userId, place);
  }

  /** Whether `once` would answer for this operation without running it. */
  knows(userId: string, { client, seq }: OperationId): boolean {
    const account = this.accounts.get(userId, client);
    return account !== undefined && recall(account, seq) !== null;
  }

  /** Runs `work` unless the operation has an outcome already. */
  once(userId: string, { client, seq }: OperationId, work: () => Outcome): Outcome {
    return this.world.atomically(() => {
      // Once a user's list of clients is full, one that is not on it may have been dropped from it.
      const mayBeForgotten = (this.clients.get(userId)?.length ?? 0) >= this.clientsPerUser;
      const account = this.accounts.get(userId, client) ?? this.register(userId, client, mayBeForgotten ? seq - 1 : 0);
      const known = recall(account, seq);
      if (known) return known;
      const outcome = work();
      this.accounts.put(userId, record(account, seq, outcome), client);
      return outcome;
    });
  }

  private forget(userId: string): void {
    for (const client of this.clients.get(userId) ?? []) this.accounts.put(userId, undefined, client);
    this.clients.put(userId, undefined);
  }
}

function recall({ highest, floor, unapplied }: Account, seq: number): Outcome | null {
  if (seq > highest) return null;
  if (seq <= Math.max(floor, highest - OP_LEDGER_LIMIT)) return refuse("outcome-unknown");
  const entry = unapplied.find(([number]) => number === seq);
  if (!entry) return { ok: true };
  return entry[1] && refuse(entry[1].reason, entry[1].detail);
}

function record(account: Account, seq: number, outcome: Outcome): Account {
  const highest = Math.max(account.highest, seq);
  const oldest = highest - OP_LEDGER_LIMIT + 1;
  const unapplied = account.unapplied.filter(([number]) => number >= oldest && number !== seq);
  for (let skipped = Math.max(account.highest + 1, oldest); skipped < seq; skipped++) unapplied.push([skipped, null]);
  if (!outcome.ok) {
    const { ok: _ok, ...refusal } = outcome;
    unapplied.push([seq, refusal]);
  }
  return { highest, floor: account.floor, unapplied };
}
