import { isWalkAction } from "../../input/bindings.js";
import { type InputFrame, NEUTRAL_INPUT } from "../../input/inputFrame.js";
import type { InputTiming } from "../../net/mirrorView.js";
import { openMirror } from "../mirroredWorld.js";
import { INPUT_EXPIRY_MS } from "../seatInput.js";
import type { HostLink } from "./hostLink.js";
import { InputSender } from "./inputSender.js";

/** How a client's netcode is doing. */
export interface NetStats {
  /** How far behind the quickest frames other entities are drawn. */
  readonly interpolationDelayMs: number;
  /** The predicted steps that the host has not confirmed. */
  readonly unconfirmedTicks: number;
  /**
   * How often the host had the player's body elsewhere than was predicted, and by how many metres. A teleport, which is
   * anything over `simulation.snapDistance`, does not count.
   */
  readonly corrections: number;
  readonly lastCorrection: number;
  readonly largestCorrection: number;
  /** The bytes of all the frames that have come. */
  readonly frameBytes: number;
}

/** A new seat takes this many fixes of its host's clock quickly, and then one each second. */
const QUICK_FIXES = 8;
const QUICK_PING_MS = 60;
const PING_MS = 1000;
/** A client that has not run for this long, like a tab that was hidden, lets go of its input. */
const ASLEEP_MS = 10_000;

/** A mirror while it is being played: it keeps time with its host, and sends the input that it predicts with. */
export class LiveMirror {
  readonly mirror: ReturnType<typeof openMirror>;
  readonly link: HostLink;
  /** Whether it has had its baseline on this connection. */
  private isLive = false;
  /** Whether its room takes no steps yet, so that there is nothing to predict. */
  private isWaiting = false;
  private readonly inputs: InputSender;
  private frame = { tick: 0, atMs: 0 };
  private frameBytes = 0;
  private pingedAtMs = -Infinity;
  private awakeAtMs = Infinity;

  constructor(
    private readonly options: Parameters<typeof openMirror>[0],
    predicts: boolean,
    connect: () => HostLink,
    private readonly sendInput: (frame: InputFrame) => void,
  ) {
    this.mirror = openMirror(options, { hz: () => this.hz(), timing: predicts ? () => this.timing() : undefined });
    this.inputs = new InputSender(this.mirror.input, (frame) => this.send(frame));
    // Last, so that a game which cannot be mirrored leaves no socket open.
    this.link = connect();
  }

  get stats(): NetStats {
    const { motion, predictor } = this.mirror.view;
    const { count = 0, last = 0, largest = 0 } = predictor?.corrections ?? {};
    return {
      interpolationDelayMs: motion.delayMs,
      unconfirmedTicks: predictor?.unconfirmedTicks ?? 0,
      corrections: count,
      lastCorrection: last,
      largestCorrection: largest,
      frameBytes: this.frameBytes,
    };
  }

  /** The host has seated it, for the first time or again. */
  begin(tickHz: number | undefined): void {
    this.link.clock.restart(tickHz);
    this.mirror.expectBaseline();
  }

  /** Says whether its room waits for players. */
  setWaiting(isWaiting: boolean): void {
    const hasStarted = this.isWaiting && !isWaiting;
    this.isWaiting = isWaiting;
    if (!hasStarted || !this.isLive) return;
    this.frame = { ...this.frame, atMs: this.link.scheduler.now() };
    this.link.ping();
    this.inputs.repeat();
  }

  /** It has lost its seat. */
  interrupt(): void {
    this.isLive = false;
  }

  /** Applies a message, and gives whether it completed this connection's first frame. One that cannot be read throws. */
  apply(message: Uint8Array): boolean {
    this.frameBytes += message.length;
    if (!this.mirror.apply(message)) return false;
    const tick = this.mirror.ctx.sim.tick();
    if (tick !== this.frame.tick || !this.isLive) this.frame = { tick, atMs: this.link.scheduler.now() };
    if (this.isLive) return false;
    this.isLive = true;
    this.wake();
    this.inputs.repeat();
    return true;
  }

  setInput(frame: Partial<InputFrame>): void {
    this.wake();
    this.mirror.setInput(frame);
    if (this.isLive) this.inputs.advance(0);
  }

  advance(seconds: number): void {
    const { link } = this;
    this.wake();
    // Input goes first, so that what was published through `ctx.input` shows in this very frame.
    if (this.isLive) this.inputs.advance(seconds);
    this.mirror.ctx.sim.advance(seconds);
    const intervalMs = link.clock.hz !== undefined && link.clock.fixes < QUICK_FIXES ? QUICK_PING_MS : PING_MS;
    if (!this.isLive || this.awakeAtMs - this.pingedAtMs < intervalMs) return;
    this.pingedAtMs = this.awakeAtMs;
    link.ping();
  }

  private wake(): void {
    const nowMs = this.link.scheduler.now();
    const { look } = this.mirror.input();
    // The host has let go of the input by then, so the prediction must too.
    if (nowMs - this.awakeAtMs > INPUT_EXPIRY_MS && this.link.clock.hz)
      this.mirror.view.predictor?.restart(this.frame.tick);
    if (nowMs - this.awakeAtMs > ASLEEP_MS) this.mirror.setInput({ ...NEUTRAL_INPUT, look });
    this.awakeAtMs = nowMs;
  }

  private send({ tick: givenTick, ...frame }: InputFrame): void {
    const { view } = this.mirror;
    const predictedTick = view.stamp(frame, givenTick);
    // A host that is stepped by hand has no clock to keep time with, so it takes input as it comes.
    const tick = (this.link.clock.hz === undefined ? undefined : predictedTick) ?? givenTick;
    this.sendInput({ ...frame, tick, seen: frame.held.every(isWalkAction) ? undefined : view.sight() });
  }

  private hz(): number | undefined {
    const { hz } = this.options.definition.simulation;
    return this.link.clock.hz ?? (typeof hz === "number" ? hz : undefined);
  }

  private timing(): InputTiming | undefined {
    const hz = this.hz();
    return this.isLive && !this.isWaiting && hz !== undefined ? this.link.clock.timing(hz, this.frame) : undefined;
  }
}
