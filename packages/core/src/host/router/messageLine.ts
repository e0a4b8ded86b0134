import type { WsClientMessage } from "../protocol/protocol.js";

interface Held {
  readonly message: WsClientMessage;
  readonly bytes: number;
}

/** The messages that came while a hello, a join or a hook was being waited for. They are acted on in their order. */
export class MessageLine {
  /** The size of all that wait. */
  bytes = 0;
  private held: Held[] | undefined;

  constructor(private readonly dispatch: (message: WsClientMessage) => void) {}

  get isHeld(): boolean {
    return this.held !== undefined;
  }

  /** Call it only while it is held. */
  add(message: WsClientMessage, bytes: number): void {
    this.held?.push({ message, bytes });
    this.bytes += bytes;
  }

  /** Holds later messages until `answering` resolves. It rejects if that does, or if acting on one of them throws. */
  holdUntil(answering: Promise<void>): Promise<void> {
    this.held ??= [];
    return answering.then(() => this.release());
  }

  private release(): void {
    const waiting = this.held ?? [];
    this.held = undefined;
    for (const [index, { message, bytes }] of waiting.entries()) {
      // The one before may have held the line again.
      if (this.isHeld) {
        this.held = waiting.slice(index).concat(this.held ?? []);
        return;
      }
      this.bytes -= bytes;
      this.dispatch(message);
    }
  }
}
