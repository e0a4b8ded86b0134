import { checkChoice, checkNumber } from "../../base/checkOptions.js";
import { createConsoleReporter, messageOf } from "../../base/errors.js";
import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import { defineGame } from "../../game/defineGame.js";
import type { PlayableWorld } from "../../game/playableWorld.js";
import { checkInputFrame, type InputFrame } from "../../input/inputFrame.js";
import { copyInput } from "../../sim/copyInput.js";
import type { SessionWorldOptions } from "../client/gameBackend.js";
import { type JoinOutcome, joinRefused } from "../client/joinOutcome.js";
import { OperationQueue, type OperationSender } from "../client/operationQueue.js";
import { WorldStanding, withMembers } from "../client/worldStanding.js";
import { parseOperationId } from "../operationLedger.js";
import type { Platform } from "../platform.js";
import { BatchedMirror } from "./batchedMirror.js";
import { InputCourier, RETRY_MS } from "./inputCourier.js";
import type { StatelessLink, StatelessView } from "./statelessTypes.js";

/** A world of a stateless host, as one player has it. */
export interface StatelessClientWorld extends PlayableWorld {
  readonly serverId: string;
  /** Names this world to the backend's chat, feeds and leaderboards, in place of `serverId`. */
  readonly socialId: string;
  /** Whether this is the user's first visit to the world. */
  readonly isNew: boolean;
}

const TIMER_MS = 100;
const COMMAND_TIMEOUT_MS = 60_000;
const COMMAND_LIMIT = { count: 30, perMs: 1000 };
const UPDATED = { reason: "reload-required", detail: "The server runs another version of the game." };

/**
 * Joins a world through a stateless host's calls, and resolves once the first view is applied. A player whom the host
 * has dropped for silence joins again.
 */
export async function connectStatelessWorld(
  { scheduler, randomId }: Pick<Platform, "scheduler" | "randomId">,
  link: StatelessLink,
  options: Pick<SessionWorldOptions, "game" | "serverId" | "content" | "predict" | "onError">,
): Promise<JoinOutcome<{ world: StatelessClientWorld }>> {
  const { content, onError = createConsoleReporter() } = options;
  const definition = defineGame(options.game);
  const player = { userId: "", isNew: false };
  const predicts = checkChoice("predict", options.predict ?? true, [true, false]);
  const mirror = new BatchedMirror({ definition, content, onError, player }, predicts, () => scheduler.now());
  const seat = { serverId: "", client: randomId() };
  const standing = new WorldStanding(onError);
  const operations = new OperationQueue<{ name: string; input: unknown }>(seat.client, scheduler, COMMAND_TIMEOUT_MS);
  const courier = new InputCourier(mirror, scheduler, sendInput);
  let socialId = "";
  let isSeated = false;
  let isDriven = false;
  let leaving: Promise<void> | undefined;
  let stopWatching: (() => void) | undefined;
  let cancelTimer: (() => void) | undefined;

  function failure(error: unknown): Outcome<never> {
    onError(error, "a call to the host");
    return refuse("unreachable", messageOf(error));
  }

  async function sendInput(frame?: InputFrame): Promise<Outcome> {
    const outcome = await link.send(seat, frame).catch(failure);
    if (!outcome.ok && outcome.reason === "invalid-input") onError(new TypeError(outcome.detail), "setInput");
    return outcome;
  }

  const sendCommand: OperationSender<{ name: string; input: unknown }> = async (opId, command, settle) => {
    const deadlineMs = scheduler.now() + COMMAND_TIMEOUT_MS;
    while (isSeated && scheduler.now() < deadlineMs) {
      try {
        const outcome = await link.run(seat, parseOperationId(opId).seq, command.name, command.input);
        // Once the seat is back, the queue sends it again.
        if (outcome.ok || isSeated || outcome.reason !== "not-a-member") settle(outcome);
        return;
      } catch (error) {
        onError(error, `sending command "${command.name}"`);
        await new Promise<void>((resolve) => scheduler.after(RETRY_MS, resolve));
      }
    }
  };

  async function join(serverId: string | undefined): Promise<void> {
    const request = { serverId, client: seat.client, sent: operations.sent, version: definition.version };
    const startMs = scheduler.now();
    const joined = await link.join(request).catch(failure);
    if (standing.closedBy) return;
    if (!joined.ok && joined.reason === "unreachable" && player.userId !== "") {
      scheduler.after(4 * RETRY_MS, () => void (standing.closedBy || join(serverId)));
    } else if (!joined.ok) end(joined);
    else {
      seat.serverId = joined.serverId;
      socialId = joined.socialId;
      Object.assign(player, { userId: joined.userId, isNew: joined.isNew });
      mirror.roundTripMs ||= Math.min(scheduler.now() - startMs, RETRY_MS);
      mirror.begin(joined);
      courier.begin(joined);
      let isCurrent = true;
      // The first view may come before `watch` has given its way to stop.
      const stop = link.watch(seat, (view) => {
        Promise.resolve()
          .then(() => isCurrent && onView(view))
          .catch((error) => {
            onError(error, "a view from the host");
            return leave({ reason: "malformed-message" });
          });
      });
      stopWatching = () => {
        isCurrent = false;
        stop();
      };
    }
  }

  function unseat(): void {
    isSeated = false;
    stopWatching?.();
    stopWatching = undefined;
    operations.pause();
  }

  function onView(view: Outcome<StatelessView>): void {
    if (!view.ok && view.reason === "not-a-member") {
      unseat();
      standing.setConnected(false);
      void join(seat.serverId);
    } else if (!view.ok) end(view);
    else if (view.version !== definition.version || view.scene !== definition.scene?.digest) void leave(UPDATED);
    else {
      mirror.apply(view);
      if (!isSeated && !standing.closedBy) {
        isSeated = true;
        operations.resume(sendCommand, COMMAND_LIMIT);
      }
      // A hidden tab's timers may fire once a minute, but its views keep coming.
      poll();
    }
  }

  function poll(): void {
    if (!isSeated) return;
    courier.poll();
    standing.setConnected(!courier.isSilent);
  }

  function runTimer(lastMs: number): void {
    cancelTimer = scheduler.after(TIMER_MS, () => {
      const nowMs = scheduler.now();
      runTimer(nowMs);
      poll();
      if (!isDriven) mirror.advance((nowMs - lastMs) / 1000);
    });
  }

  function end({ reason, detail }: Refusal): void {
    standing.close({ reason, ...(detail !== undefined && { detail }) }, () => {
      unseat();
      cancelTimer?.();
      if (!leaving) operations.close();
      mirror.world.physics?.release();
    });
  }

  function leave(refusal: Refusal): Promise<void> {
    if (standing.closedBy) return leaving ?? Promise.resolve();
    // Commands that are on their way are answered before the leave is.
    leaving = link
      .leave(seat)
      .catch(failure)
      .then(() => operations.close());
    end(refusal);
    return leaving;
  }

  const world: Omit<StatelessClientWorld, keyof typeof standing.members> = {
    ctx: mirror.world.ctx,
    get serverId() {
      return seat.serverId;
    },
    get socialId() {
      return socialId;
    },
    get userId() {
      return player.userId;
    },
    get isNew() {
      return player.isNew;
    },
    async run(name, ...[input]) {
      const copied = copyInput(input);
      return copied.ok ? operations.submit({ name, input: copied.input }) : copied;
    },
    setInput(frame) {
      mirror.world.input(player.userId, checkInputFrame(frame));
      poll();
    },
    advance(seconds) {
      isDriven = true;
      poll();
      mirror.advance(checkNumber("The seconds to advance by", seconds, 0));
    },
    close: () => leave({ reason: "left" }),
  };

  const opened = standing.changed();
  runTimer(scheduler.now());
  await join(options.serverId);
  await opened;
  return standing.closedBy ? joinRefused(standing.closedBy) : { ok: true, world: withMembers(world, standing.members) };
}
