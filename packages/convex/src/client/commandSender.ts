import { OP_LEDGER_LIMIT, type Outcome } from "@jgengine/core/host";
import { createWorldStates, formatOperationId, messageOf, refuse } from "@jgengine/core/internal";

/** The waits before each new try of a mutation that threw, as one does after too many conflicts. */
const RETRY_DELAYS_MS = [25, 100, 400];

/** Sends one client's mutations in the order that they were asked for, and gives each command an operation id. */
export class CommandSender {
  private turn: Promise<unknown> = Promise.resolve();
  /** By world: how many commands were numbered, and the latest of them. */
  private total = 0;
  // A world that was forgotten must not be sent a number again, so each starts above all that were given out.
  private readonly worldOf = createWorldStates(
    () => ({ count: this.total, pending: 0, recent: [] as Promise<unknown>[] }),
    ({ pending }) => pending > 0,
  );

  constructor(private readonly client: string) {}

  /** Starts `send` once all that came before has started, and `after` has resolved. */
  inTurn<T>(send: () => Promise<T>, after?: Promise<unknown>): Promise<T> {
    const ready = this.turn.then(() => after);
    this.turn = ready;
    return ready.then(send);
  }

  /** A host remembers a window of outcomes, so a command waits for the one that it would push out. */
  run(serverId: string, send: (opId: string) => Promise<Outcome>): Promise<Outcome> {
    const world = this.worldOf(serverId);
    this.total++;
    world.pending++;
    const opId = formatOperationId({ client: this.client, seq: ++world.count });
    const oldest = world.recent.length === OP_LEDGER_LIMIT ? world.recent.shift() : undefined;
    const outcome = this.inTurn(() => retrying(() => send(opId)).finally(() => world.pending--), oldest);
    world.recent.push(outcome);
    return outcome;
  }
}

async function retrying(send: () => Promise<Outcome>): Promise<Outcome> {
  for (let tries = 0; ; tries++) {
    try {
      return await send();
    } catch (error) {
      if (tries === RETRY_DELAYS_MS.length) return refuse("outcome-unknown", messageOf(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[tries] * (0.5 + Math.random())));
    }
  }
}
