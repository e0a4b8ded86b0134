import type { Outcome, Vec3 } from "@jgengine/core";
import type { TestClient, TestLink, TestWorld } from "@jgengine/core/testing";
import type { Dice } from "./dice.js";
import type { Flaw } from "./flaws.js";
import { type Paid, SECRET_PREFIX, type Transfer, vaults } from "./market.js";

export const USERS = ["ann", "bob", "cat", "dan"];
const SPECTATOR = "eye";
const KEYS = ["moveForward", "moveBack", "moveLeft", "moveRight", "sprint", "jump"];
/** Why a first join may fail while faults last. */
const JOIN_REFUSALS = [
  "unreachable",
  "timed-out",
  "store-unavailable",
  "world-unavailable",
  "server-closing",
  "displaced",
];

/** One attempt to join, and the client that it led to. */
export interface Visit {
  readonly userId: string;
  readonly role: "player" | "spectator";
  readonly link: TestLink;
  client?: TestClient;
  wasRefused?: boolean;
  viewpoint?: Vec3;
  /** The events that its client has heard. */
  readonly heard: Paid[];
}

/** A transfer, and what its sender was told. */
export interface Order extends Transfer {
  readonly visit: Visit;
  outcome?: Outcome;
  /** Whether the client had closed by the time of the outcome. */
  wasClosed?: boolean;
}

/** The users of one run. They act at random, and keep a record of all that they asked and were told. */
export class Crowd {
  readonly visits: Visit[] = [];
  readonly orders: Order[] = [];
  /** What each promise that has not settled is for. */
  readonly pending = new Set<{ readonly name: string }>();

  constructor(
    private readonly world: TestWorld,
    private readonly dice: Dice,
    private readonly options: { readonly rpcTimeoutMs: number; readonly flaw: Flaw; report(problem: string): void },
  ) {}

  /** The visits whose clients have not closed. */
  present(): (Visit & { client: TestClient })[] {
    return this.visits.filter(
      (visit): visit is Visit & { client: TestClient } => !!visit.client && visit.client.status !== "closed",
    );
  }

  /** Has one user do one thing. */
  act(): void {
    const { dice } = this;
    const userId = dice.chance(0.05) ? SPECTATOR : dice.pick(USERS);
    const visit = this.visits.filter((each) => each.userId === userId).at(-1);
    const client = visit?.client;
    if (!visit || visit.wasRefused || client?.status === "closed" || dice.chance(0.005)) this.join(userId);
    else if (!client) return;
    else if (dice.chance(0.02)) this.track(`${userId}'s close`, client.close());
    else if (userId === SPECTATOR) {
      visit.viewpoint = [dice.between(-80, 80), 0, dice.between(-80, 80)];
      client.setViewpoint(visit.viewpoint);
    } else if (dice.chance(0.5)) for (let n = dice.chance(0.01) ? 80 : 1; n > 0; n--) this.transfer(visit, client);
    else if (dice.chance(0.7)) {
      const held = KEYS.filter(() => dice.chance(0.3));
      client.setInput({ held, look: { yaw: dice.between(-3, 3), pitch: 0 } });
    } else if (dice.chance(0.3)) this.track("a stall", client.run("moveStall"));
    else this.track("a warp", client.run("warp", { x: dice.between(-80, 80), z: dice.between(-80, 80) }));
  }

  join(userId: string): void {
    const { world, dice, options } = this;
    const link = world.createLink({ rttMs: dice.pick([0, 20, 150, 500]), jitterMs: dice.pick([0, 30, 200]) });
    const visit: Visit = { userId, role: userId === SPECTATOR ? "spectator" : "player", link, heard: [] };
    this.visits.push(visit);
    link.tap((data, direction) => direction === "down" && this.checkPrivacy(userId, data));
    const pipe = options.flaw.pipe?.(link.pipe) ?? link.pipe;
    const joining = world.connect(userId, {
      role: visit.role,
      predict: dice.chance(0.7),
      link: { ...link, pipe },
      rpcTimeoutMs: options.rpcTimeoutMs,
    });
    this.track(`${userId}'s join`, joining, (joined) => {
      if (joined.ok) this.arrive(visit, joined.world);
      else if (JOIN_REFUSALS.includes(joined.reason)) visit.wasRefused = true;
      else options.report(`${userId}'s join was refused: ${JSON.stringify(joined)}`);
    });
  }

  transfer(visit: Visit, client: TestClient): Order {
    const { dice, orders } = this;
    const from = dice.pick(["wallet", "wallet", "vault"] as const);
    const transfer = {
      id: orders.length,
      from,
      to: dice.pick([...USERS, "vault", "vault"]),
      gold: dice.between(1, 40),
    };
    const order: Order = { ...transfer, visit };
    orders.push(order);
    this.track(`transfer ${order.id}`, client.run("transfer", transfer), (outcome) => {
      Object.assign(order, { outcome, wasClosed: client.status === "closed" });
      if (!outcome.ok || vaults.read(client.ctx, visit.userId).receipts.includes(order.id)) return;
      this.options.report(`transfer ${order.id} was acknowledged before its sender's mirror showed it`);
    });
    return order;
  }

  /** Keeps a promise in `pending` until it settles. */
  track<T>(name: string, promise: Promise<T>, onResult?: (result: T) => void): void {
    const entry = { name };
    this.pending.add(entry);
    void promise
      .then(onResult)
      .catch((error) => this.options.report(`${name} rejected: ${error}`))
      .finally(() => this.pending.delete(entry));
  }

  private arrive(visit: Visit, client: TestClient): void {
    const { userId, heard } = visit;
    const { report } = this.options;
    visit.client = client;
    client.ctx.game.events.on<Paid>("paid", (paid) => {
      if (!paid.parties.includes(userId)) report(`${userId} overheard transfer ${paid.id}`);
      if (paid.isUndone) report(`${userId} heard of transfer ${paid.id}, which was undone`);
      if (paid.serial <= (heard.at(-1)?.serial ?? 0)) report(`${userId} heard of transfer ${paid.id} twice or late`);
      heard.push(paid);
    });
  }

  private checkPrivacy(userId: string, data: string | Uint8Array): void {
    const text = typeof data === "string" ? data : Buffer.from(data).toString("latin1");
    const owner = USERS.find((other) => other !== userId && text.includes(SECRET_PREFIX + other));
    if (owner) this.options.report(`${userId} was sent ${owner}'s secret`);
  }
}
