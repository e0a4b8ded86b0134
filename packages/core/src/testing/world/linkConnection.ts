import type { Scheduler } from "../../base/scheduler.js";
import { utf8Length } from "../../codec/utf8Length.js";
import type { PipeData, TransportPipe, TransportPipeHandlers } from "../../host/protocol/pipe.js";
import { Lane } from "./lane.js";
import type { LinkConditions, LinkDirection } from "./linkConditions.js";

/** Opens the host's side of a simulated connection. Any `TransportPipeFactory` will do. */
export type FarEnd = (handlers: TransportPipeHandlers & { backlogBytes(): number }) => TransportPipe;

/** What a connection asks of its link. */
export interface ConnectionOwner {
  readonly scheduler: Scheduler;
  /** Holds each connection until both of its ends have closed. */
  readonly connections: Set<LinkConnection>;
  conditions(): LinkConditions;
  delayMs(): number;
  onArrival(data: PipeData, direction: LinkDirection, bytes: number): void;
}

/** One connection over a simulated link. Its opening and closing travel with its messages, and take as long. */
export class LinkConnection implements TransportPipe {
  private readonly lanes: Record<LinkDirection, Lane>;
  private far: TransportPipe | undefined;
  private nearIsOpen = true;
  private farIsOpen = true;
  /** Set once nothing more can be sent either way. */
  private isCut = false;
  private isHalfOpen = false;

  constructor(
    private readonly link: ConnectionOwner,
    private readonly near: TransportPipeHandlers,
    openFar: FarEnd,
  ) {
    const lane = (direction: LinkDirection): Lane =>
      new Lane(link.scheduler, { delayMs: link.delayMs, isBlocked: () => this.isBlocked(direction) });
    this.lanes = { up: lane("up"), down: lane("down") };
    link.connections.add(this);
    if (link.conditions().offline) this.cut();
    else this.lanes.up.send(() => this.reach(openFar));
  }

  send(data: string): void {
    if (this.nearIsOpen) this.carry(data, "up", () => this.farIsOpen && this.far?.send(data));
  }

  close(): void {
    if (!this.nearIsOpen) return;
    this.lanes.up.send(() => this.closeFar());
    this.dropNear();
  }

  cut(): void {
    if (this.isCut || this.isHalfOpen) return;
    this.isCut = true;
    this.lanes.up.clear();
    this.lanes.down.clear();
    this.lanes.up.send(() => this.closeFar());
    if (this.nearIsOpen) this.lanes.down.send(() => this.closeNear());
  }

  halfOpen(): void {
    if (this.isCut || !this.nearIsOpen) return;
    this.isHalfOpen = true;
    this.close();
  }

  heal(): void {
    this.isHalfOpen = false;
  }

  /** Follows a change of conditions. */
  wake(): void {
    this.lanes.up.wake();
    this.lanes.down.wake();
  }

  private isBlocked(direction: LinkDirection): boolean {
    const { stalled, reading } = this.link.conditions();
    if (this.isCut) return false;
    return stalled === direction || stalled === "both" || (direction === "up" ? this.isHalfOpen : !reading);
  }

  private reach(openFar: FarEnd): void {
    const { down } = this.lanes;
    const onClose = (): void => {
      if (!this.farIsOpen) return;
      this.farIsOpen = false;
      if (!this.nearIsOpen) this.forget();
      else if (!this.isCut) down.send(() => this.closeNear());
    };
    const hears = (): boolean => this.nearIsOpen && this.farIsOpen && !this.isCut;
    try {
      this.far = openFar({
        onOpen: () => hears() && down.send(() => this.near.onOpen()),
        onMessage: (data) => hears() && this.carry(data, "down", () => this.nearIsOpen && this.near.onMessage(data)),
        onClose,
        onRefusal: (refusal) => hears() && down.send(() => this.near.onRefusal?.(refusal)),
        backlogBytes: () => {
          const { reading, backlogBytes } = this.link.conditions();
          return backlogBytes + (reading ? 0 : down.bytes);
        },
      });
    } catch (error) {
      onClose();
      throw error;
    }
  }

  private carry(data: PipeData, direction: LinkDirection, deliver: () => void): void {
    if (this.isCut) return;
    const bytes = typeof data === "string" ? utf8Length(data) : data.length;
    this.lanes[direction].send(() => {
      this.link.onArrival(data, direction, bytes);
      if (!this.isCut) deliver();
    }, bytes);
  }

  /** The client's end closes by its own doing. Like a socket, it says so a moment later. */
  private dropNear(): void {
    this.nearIsOpen = false;
    this.lanes.down.clear();
    void Promise.resolve().then(() => this.near.onClose());
    if (!this.farIsOpen) this.forget();
  }

  private closeNear(): void {
    this.nearIsOpen = false;
    if (!this.farIsOpen) this.forget();
    this.near.onClose();
  }

  private closeFar(): void {
    if (!this.farIsOpen) return;
    this.farIsOpen = false;
    if (!this.nearIsOpen) this.forget();
    this.far?.close();
  }

  private forget(): void {
    this.lanes.up.clear();
    this.link.connections.delete(this);
  }
}
