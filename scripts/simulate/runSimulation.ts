import { messageOf } from "@jgengine/core/internal";
import { asyncMemoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";
import { createTestWorld, type TestWorld } from "@jgengine/core/testing";
import { auditBooks, auditDrawing, auditMirror } from "./audit.js";
import { Crowd, USERS } from "./crowd.js";
import { Dice } from "./dice.js";
import { FAULTS } from "./faults.js";
import type { Flaw } from "./flaws.js";
import { curfew, defineMarket } from "./market.js";

const ACTIONS = 200;
/** A healed system must have settled every promise and reconnected every client within this. */
const RECOVERY_MS = 30_000;
/** The round trip of the slowest link. */
const TRIP_MS = 1000;
/** Long enough for jumps to land, for far cells to be sent, and for what is drawn to catch up. */
const REST_MS = 5000;
/** Longer than any run, so that with it no client or host gives up on anything. */
const FOR_EVER_MS = 600_000;

/** What came of one seed. */
export interface SimulationReport {
  readonly problems: string[];
  /** How often each fault struck, and each answer to a transfer was given. */
  readonly faults: Record<string, number>;
  readonly answers: Record<string, number>;
  readonly simulatedMs: number;
  /** Of the stored world at the end. */
  readonly hash: string | undefined;
}

/** Runs clients, a host and a store under the faults that a seed picks, heals them, and checks all that was promised. */
export async function runSimulation(seed: number, flaw: Flaw = {}): Promise<SimulationReport> {
  const dice = new Dice(seed);
  const problems = new Set<string>();
  const report = (problem: string): void => void problems.add(problem);
  const isPatient = dice.chance(0.5);
  const graceMs = dice.pick([1500, 15_000]);
  const world = createWorld(seed, dice, flaw, {
    graceMs,
    storeTimeoutMs: isPatient ? FOR_EVER_MS : dice.pick([700, 3000]),
  });
  const crowd = new Crowd(world, dice, {
    rpcTimeoutMs: isPatient ? FOR_EVER_MS : dice.pick([8000, 60_000]),
    flaw,
    report,
  });
  const struck: string[] = [];
  let hash: string | undefined;

  try {
    await runRiot(world, dice, crowd, struck);
    await recover(world, crowd);
    flaw.meddle?.(world.ctx);
    await comeToRest(world, crowd, report);
    for (const visit of crowd.present()) for (const problem of auditMirror(world.ctx, visit)) report(problem);
    for (const problem of auditEndings(crowd, isPatient)) report(problem);

    await world.wait(Promise.all(crowd.present().map(({ client }) => client.close())));
    await within(
      world,
      graceMs + RECOVERY_MS,
      () => world.host.worlds().length === 0,
      () => "a seat has leaked: the world stays loaded",
    );
    const saved = await world.saved();
    hash = saved.sim.hash();
    for (const problem of auditBooks(saved, crowd.orders)) report(problem);
  } catch (error) {
    report(messageOf(error));
  }
  const simulatedMs = world.now();
  for (const { error, source } of world.takeErrors()) {
    if (isPatient || !messageOf(error).includes("storeTimeoutMs")) report(`${source}: ${messageOf(error)}`);
  }
  await world.close().catch((error) => report(messageOf(error)));
  const answers = crowd.orders.map(({ outcome }) => (outcome?.ok ? "ok" : (outcome?.reason ?? "none")));
  return { problems: [...problems], faults: tally(struck), answers: tally(answers), simulatedMs, hash };
}

function createWorld(
  seed: number,
  dice: Dice,
  flaw: Flaw,
  policy: { graceMs: number; storeTimeoutMs: number },
): TestWorld {
  const whole = asyncMemoryWorldStore();
  const store = dice.chance(0.85) ? whole : { load: whole.load, save: whole.save };
  const aoiRadius = dice.pick([16, 40, 80, undefined]);
  const budgetBytesPerSecond = aoiRadius && dice.pick([100, 400, undefined]);
  return createTestWorld({
    seed,
    game: defineMarket(dice.pick([5, 5, 10, 10, 20, 20, 60, undefined]), { aoiRadius, budgetBytesPerSecond }),
    clientHz: dice.pick([0, 10, 10, 20, 60]),
    ticking: dice.chance(0.85),
    store: { latencyMs: dice.pick([0, 10, 100]) },
    host: { ...policy, spectators: true },
    persistence: { store: () => flaw.store?.(store) ?? store },
  });
}

/** Users act, while faults strike and, after a while, end. */
async function runRiot(world: TestWorld, dice: Dice, crowd: Crowd, struck: string[]): Promise<void> {
  const kinds = Object.keys(FAULTS).filter(() => dice.chance(0.6));
  const faultRate = dice.pick([0.03, 0.1, 0.3]);
  const lasting = new Map<() => void, number>();
  for (let action = 0; action < ACTIONS; action++) {
    crowd.act();
    if (kinds.length > 0 && dice.chance(faultRate)) {
      const kind = dice.pick(kinds);
      const end = FAULTS[kind]({ world, dice, crowd, visit: dice.pick(crowd.visits.slice(-6)) });
      if (typeof end === "function") lasting.set(() => end(), world.now() + dice.pick([100, 500, 2000, 5000, 20_000]));
      struck.push(kind);
    }
    await world.advance(dice.pick([0, dice.between(1, 30), dice.between(1, 500)]));
    for (const [end, atMs] of lasting) if (atMs <= world.now() && lasting.delete(end)) end();
  }
  for (const end of lasting.keys()) end();
}

/** Heals, and waits until all is answered and every user is in and has had one more transfer answered. */
async function recover(world: TestWorld, crowd: Crowd): Promise<void> {
  const settle = async (): Promise<void> => {
    const waiting = (): string[] => [
      ...[...crowd.pending].map(({ name }) => name),
      ...crowd
        .present()
        .flatMap(({ userId, client }) => (client.status === "connected" ? [] : `${userId}'s reconnection`)),
    ];
    await within(
      world,
      RECOVERY_MS,
      () => waiting().length === 0,
      () => `these never settled: ${waiting().slice(0, 5).join(", ")}`,
    );
    // What healing let through, such as a join from a half-open socket, gets to arrive.
    await world.advance(TRIP_MS);
  };
  world.heal();
  await settle();
  for (const userId of USERS) if (!crowd.present().some((visit) => visit.userId === userId)) crowd.join(userId);
  await settle();
  const players = crowd.present().filter(({ role }) => role === "player");
  const userIds = players.map(({ userId }) => userId).sort();
  if (`${userIds}` !== `${USERS}`) throw new Error(`the healed world has the clients ${userIds}`);
  const orders = players.map((visit) => crowd.transfer(visit, visit.client));
  await settle();
  for (const { id, visit, to, outcome } of orders) {
    const deaf = players.find(
      ({ userId, heard }) => [visit.userId, to].includes(userId) && !heard.some((paid) => paid.id === id),
    );
    if (outcome?.ok && deaf) throw new Error(`${deaf.userId} never heard of transfer ${id}`);
    if (outcome?.ok === false && outcome.reason !== "insufficient-funds")
      throw new Error(`the healed world answered ${outcome.reason}`);
  }
}

/** Lets every movement end and every frame arrive. */
async function comeToRest(world: TestWorld, crowd: Crowd, report: (problem: string) => void): Promise<void> {
  curfew.write(world.ctx, true);
  for (const { client } of crowd.present()) client.setInput({});
  world.host.start();
  await world.advance(REST_MS);
  for (const { client } of crowd.present()) for (const problem of auditDrawing(client)) report(problem);
  world.host.stop();
  await world.advance(TRIP_MS);
}

/** Clients that closed, and transfers that were given up on, without cause. */
function* auditEndings({ visits, orders }: Crowd, isPatient: boolean): Iterable<string> {
  for (const visit of visits) {
    const reason = visit.client?.closedBy?.reason ?? "left";
    const hadRival = visits.some((other) => other !== visit && other.userId === visit.userId);
    if (reason !== "left" && !(reason === "displaced" && hadRival)) yield `${visit.userId} was closed by ${reason}`;
  }
  for (const { id, outcome, wasClosed } of isPatient ? orders : []) {
    if (outcome?.ok === false && outcome.reason !== "insufficient-funds" && !wasClosed)
      yield `transfer ${id} was given up on as ${outcome.reason}`;
  }
}

async function within(world: TestWorld, ms: number, holds: () => boolean, problem: () => string): Promise<void> {
  const endMs = world.now() + ms;
  while (!holds()) {
    if (world.now() >= endMs) throw new Error(problem());
    await world.advance(100);
  }
}

function tally(names: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}
