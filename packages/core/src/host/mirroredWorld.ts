import { messageOf } from "../base/errors.js";
import type { GameContext } from "../game/gameContextTypes.js";
import { Mirror, type MirrorOptions } from "../game/mirror.js";
import { checkInputFrame, type InputFrame } from "../input/inputFrame.js";
import { BodyPredictor } from "../net/bodyPredictor.js";
import type { EventCursor } from "../net/eventLog.js";
import { FrameDecoder } from "../net/frameDecoder.js";
import { MirrorMotion } from "../net/mirrorMotion.js";
import { type InputTiming, MirrorView } from "../net/mirrorView.js";

/** A read-only copy of a hosted world, kept by binary frames. */
export interface MirroredWorld {
  readonly ctx: GameContext;
  /** Applies a message, and gives whether it completed a frame. One that cannot be read throws and changes nothing. */
  apply(message: Uint8Array): boolean;
  /** Takes nothing but a baseline from now on. Call it when the connection changes. */
  expectBaseline(): void;
  /** The boot of the world that the last frame came from, and how far it has heard that boot's events. */
  heard(): EventCursor | undefined;
  /** Checks the local player's input and makes `ctx.input` show it. A malformed frame throws. */
  setInput(frame: Partial<InputFrame>): void;
  /** The last input that was set, here or through `ctx.input`. */
  input(): InputFrame;
  /** Frees the memory of its physics backend, if it has one. */
  dispose(): void;
}

/** What a mirror knows of its host's time. */
export interface HostTime {
  /** The host's steps in a real second, if that is known. */
  hz(): number | undefined;
  /** Given if the player's body is to be predicted. */
  timing?(): InputTiming | undefined;
}

const USUAL_STEP_MS = 1000 / 30;

/** Makes an empty mirror of a game for one player. It runs none of the game's rules, and predicts nothing. */
export function createMirroredWorld(options: MirrorOptions): MirroredWorld {
  return openMirror(options);
}

/** A mirror, with the view that draws it. */
export function openMirror(options: MirrorOptions, time?: HostTime): MirroredWorld & { readonly view: MirrorView } {
  const mirror: Mirror = new Mirror(options, () => view);
  const { state, clock, ctx } = mirror;
  const motion = new MirrorMotion(state.entities, clock, mirror.snapDistance);
  const predictor = time?.timing && createPredictor(mirror, options.player, time);
  const view = new MirrorView(clock, motion, predictor, () => time?.timing?.());
  const decoder = new FrameDecoder(state, clock, (frame) => {
    const hz = time?.hz() ?? ctx.time.speed() / clock.read().dt;
    view.follow(frame, hz > 0 && hz < Infinity ? 1000 / hz : USUAL_STEP_MS);
    for (const { name, payload } of frame.events) ctx.game.events.emit(name, payload);
  });
  return {
    ctx,
    view,
    apply: (message) => decoder.apply(message),
    expectBaseline() {
      decoder.expectBaseline();
      view.expectBaseline();
    },
    heard: () => decoder.heard,
    setInput: (frame) => mirror.input(options.player.userId, checkInputFrame(frame)),
    input: () => mirror.localInput,
    dispose: () => mirror.physics?.release(),
  };
}

/** Predicts a player's body from what a mirror holds. */
export function createPredictor(mirror: Mirror, player: { readonly userId: string }, time: HostTime): BodyPredictor {
  const { bodies, ctx, state, snapDistance } = mirror;
  let lastFailure: string | undefined;
  return new BodyPredictor({
    snapDistance,
    read: () => bodies.read(player.userId),
    dt: () => (ctx.time.isPaused() ? 0 : (1 / (time.hz() ?? Infinity)) * ctx.time.speed()),
    step(motion, input, dt) {
      try {
        return bodies.step(player.userId, motion, input, dt);
      } catch (error) {
        // As on the host, the body stays. Each step is predicted many times, so a failure is reported only once.
        if (messageOf(error) !== lastFailure) state.journal.report(error, "predicting movement");
        lastFailure = messageOf(error);
        return motion;
      }
    },
  });
}
