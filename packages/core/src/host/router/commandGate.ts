import type { ErrorReporter } from "../../base/errors.js";
import { isRefusal, type Refusal } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import { type InputFrame, readInputFrame } from "../../input/inputFrame.js";
import { INPUT_COMMAND } from "../hostedGameRunner.js";
import { RateWindow } from "../rateWindow.js";
import type { CommandRequest, Seat } from "../seat.js";
import type { SocialMessage } from "../social/socialProtocol.js";
import type { CommandLimits, HostCommandOp, HostRouterOptions } from "./routerTypes.js";

/** What a client asks to do. */
export interface Attempt {
  readonly userId: string;
  readonly op: HostCommandOp;
  readonly gameId: string;
  readonly serverId?: string;
  readonly command?: string;
  readonly channelId?: string;
  readonly input?: unknown;
}

/** A value that is a promise only if a hook gave one, so that a router without such hooks never waits. */
export type Eventual<T> = T | Promise<T>;

type GateSettings = Pick<HostRouterOptions, "authorize" | "validate"> & {
  readonly limits: Required<CommandLimits>;
  readonly scheduler: Scheduler;
  readonly onError: ErrorReporter;
};

const RATE_LIMITED: Refusal = { reason: "rate-limited" };
const UNAUTHORIZED: Refusal = { reason: "unauthorized" };
/** Its detail tells it from a credential that was turned away, which a client may want to replace. */
const NOT_LET_IN: Refusal = { ...UNAUTHORIZED, detail: "The server does not let this user in." };

/** One connection's middleware: its rate limits, then `authorize`, then `validate`. A hook that fails refuses. */
export class CommandGate {
  private readonly windows: Partial<Record<keyof CommandLimits, RateWindow>> = {};

  constructor(private readonly settings: GateSettings) {}

  /** Counts one use, unless that would pass the limit. */
  allow(kind: keyof CommandLimits): boolean {
    const { limits, scheduler } = this.settings;
    this.windows[kind] ??= new RateWindow(limits[kind]);
    return this.windows[kind].allow(scheduler.now());
  }

  /** Why an attempt may not go ahead, if there is a reason. */
  check(attempt: Attempt & { readonly op: keyof CommandLimits }): Eventual<Refusal | undefined> {
    if (!this.allow(attempt.op)) return RATE_LIMITED;
    return andThen(this.authorize(attempt), (refusal) => refusal ?? this.validate(attempt));
  }

  /** `check` for a command. One that carries an input frame is refused if any of its presses would be. */
  checkCommand(userId: string, seat: Seat, { command, input }: CommandRequest): Eventual<Refusal | undefined> {
    const { gameId, serverId } = seat;
    return andThen(this.check({ userId, op: "runCommand", gameId, serverId, command, input }), (refusal) => {
      const read = !refusal && command === INPUT_COMMAND ? readInputFrame(input) : undefined;
      if (!read?.ok) return refusal;
      return andThen(this.checkPresses(userId, seat, seat.pressesOf(read.frame)), (all) => all.find(Boolean));
    });
  }

  /** `check` for a social message. Chat, feeds and leaderboards have their limits in the host, for each user. */
  checkSocial(userId: string, { gameId, serverId }: Seat, message: SocialMessage): Eventual<Refusal | undefined> {
    const asked = { userId, gameId, serverId };
    if (message.t === "pose") return this.check({ ...asked, op: "pose" });
    if (message.t === "chatSend") return this.authorize({ ...asked, op: "chat", channelId: message.channelId });
    // Hanging up is never refused, or one who had been muted could not leave.
    const isVoice = message.t === "voiceJoin" || message.t === "voicePublish" || message.t === "voiceSignal";
    return isVoice ? this.check({ ...asked, op: "voice", channelId: message.channelId }) : undefined;
  }

  /** Those of the commands that a frame's presses would run which may run. */
  allowedPresses(userId: string, seat: Seat, frame: InputFrame): Eventual<readonly string[]> {
    const presses = seat.pressesOf(frame);
    if (presses.length === 0) return presses;
    return andThen(this.checkPresses(userId, seat, presses), (refusals) => presses.filter((_, at) => !refusals[at]));
  }

  authorize({ input: _input, ...asked }: Attempt): Eventual<Refusal | undefined> {
    const { authorize } = this.settings;
    if (!authorize) return undefined;
    const refusal = asked.op === "join" ? NOT_LET_IN : UNAUTHORIZED;
    return this.ask(
      "authorize",
      () => authorize(asked),
      (verdict) => {
        if (typeof verdict === "boolean") return verdict ? undefined : refusal;
        throw new TypeError(`authorize must give true or false, not ${String(verdict)}.`);
      },
    );
  }

  private checkPresses(userId: string, seat: Seat, presses: readonly string[]): Eventual<(Refusal | undefined)[]> {
    const { gameId, serverId } = seat;
    return allOf(
      presses.map((command) => this.check({ userId, op: "runCommand", gameId, serverId, command, input: {} })),
    );
  }

  private validate({ userId, gameId, serverId, command, input }: Attempt): Eventual<Refusal | undefined> {
    const { validate } = this.settings;
    if (!validate || command === undefined || serverId === undefined) return undefined;
    return this.ask(
      "validate",
      () => validate({ userId, gameId, serverId, command, input }),
      (verdict) => {
        if (verdict === null || verdict === undefined) return undefined;
        if (isRefusal(verdict)) return verdict;
        throw new TypeError(`validate must give null or { reason }, not ${String(verdict)}.`);
      },
    );
  }

  private ask(
    name: string,
    hook: () => unknown,
    read: (verdict: unknown) => Refusal | undefined,
  ): Eventual<Refusal | undefined> {
    const fail = (error: unknown): Refusal => {
      this.settings.onError(error, name);
      return { ...UNAUTHORIZED, detail: "The server could not check this. Its log has the cause." };
    };
    try {
      const verdict = hook();
      const isLater = typeof verdict === "object" && verdict !== null && "then" in verdict;
      return isLater ? Promise.resolve(verdict).then(read).catch(fail) : read(verdict);
    } catch (error) {
      return fail(error);
    }
  }
}

/** `then` for a value that may not need it. */
function andThen<T, U>(value: Eventual<T>, next: (value: T) => Eventual<U>): Eventual<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** `Promise.all` for values that may not need it. */
function allOf<T>(values: Eventual<T>[]): Eventual<T[]> {
  return values.some((value) => value instanceof Promise) ? Promise.all(values) : (values as T[]);
}
