import { type Outcome, type Refusal, refuse } from "../base/result.js";
import { STORE_UNAVAILABLE } from "./hostRefusal.js";
import { type OperationLedger, parseOperationId } from "./operationLedger.js";
import type { Room } from "./room.js";
import type { CommandRequest } from "./seat.js";

/** Runs the commands of one room's members, each once, and answers when they are stored. */
export class RoomCommands {
  /** Commands that came while writes were failing. They run if the store recovers, and are refused if not. */
  private readonly held: ((hasRecovered: boolean) => void)[] = [];

  constructor(
    private readonly room: Room,
    private readonly ledger: OperationLedger,
  ) {}

  run(userId: string, request: CommandRequest, onTurn?: () => boolean): Promise<Outcome | null> {
    const { command, input, opId } = request;
    const apply = (): Promise<Outcome | null> =>
      this.room.whenLoaded({ userId, command, input }, async (failure) =>
        onTurn?.() === false ? null : this.apply(userId, request, failure),
      );
    // A retry of what has been applied must never be told that it was not.
    if (this.room.farewell || !this.room.saves.isFailing || (opId !== undefined && this.hasAnswered(userId, opId)))
      return apply();
    return new Promise((resolve) => {
      this.held.push((hasRecovered) => resolve(hasRecovered ? apply() : { ok: false, ...STORE_UNAVAILABLE }));
    });
  }

  hasAnswered(userId: string, opId: string): boolean {
    return this.ledger.knows(userId, parseOperationId(opId));
  }

  releaseHeld(hasRecovered: boolean): void {
    for (const release of this.held.splice(0)) release(hasRecovered);
  }

  private async apply(userId: string, request: CommandRequest, failure?: Refusal): Promise<Outcome | null> {
    if (this.room.farewell) return null;
    const { command, input, opId, seen } = request;
    if (this.room.world.paged && !this.room.has(userId)) return refuse("not-a-member");
    const work = (): Outcome =>
      failure ? { ok: false, ...failure } : this.room.world.command(userId, command, input, seen);
    const outcome = opId === undefined ? work() : this.ledger.once(userId, parseOperationId(opId), work);
    if (outcome.ok) this.room.pacemaker.frameLater();
    if (outcome.ok && this.room.world.isDurable(command)) return (await this.room.saves.now()) ? outcome : null;
    this.room.saves.soon();
    return outcome;
  }
}
