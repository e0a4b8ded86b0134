import type { GameContext } from "../game/gameContextTypes.js";
import { type GameContextOptions, Simulation } from "../game/simulation.js";
import { checkInputFrame, type InputFrame } from "../input/inputFrame.js";
import { FrameDecoder } from "../net/frameDecoder.js";
import { MirrorMotion } from "../net/mirrorMotion.js";
import { createPoseHistory } from "../sim/poseInterpolation.js";

/** A read-only copy of a hosted world, kept by binary frames. */
export interface MirroredWorld {
  readonly ctx: GameContext;
  /** Applies a message, and gives whether it completed a frame. One that cannot be read throws and changes nothing. */
  apply(message: Uint8Array): boolean;
  /** Takes nothing but a baseline from now on. Call it when the connection changes. */
  expectBaseline(): void;
  /** Names the boot of the world that the last baseline came from. */
  epoch(): string | undefined;
  /** Checks the local player's input and makes `ctx.input` show it. A malformed frame throws. */
  setInput(frame: Partial<InputFrame>): void;
  /** The last input that was set, here or through `ctx.input`. */
  input(): InputFrame;
}

/** Makes an empty mirror of a game for one player. It runs none of the game's rules. */
export function createMirroredWorld(
  options: Omit<GameContextOptions, "seed" | "save"> & Required<Pick<GameContextOptions, "player">>,
): MirroredWorld {
  const simulation = new Simulation(options, "mirror");
  const { state, clock, ctx, snapDistance } = simulation;
  const history = createPoseHistory({ snapDistance });
  const motion = new MirrorMotion(state.entities, history, { tick: ctx.sim.tick, speed: ctx.time.speed, snapDistance });
  simulation.pacer = motion;
  const decoder = new FrameDecoder(state, clock, (frame) => motion.follow(frame));
  return {
    ctx: simulation.ctx,
    apply: (message) => decoder.apply(message),
    expectBaseline: () => decoder.expectBaseline(),
    epoch: () => decoder.epoch,
    setInput: (frame) => simulation.input(options.player.userId, checkInputFrame(frame)),
    input: () => simulation.localInput,
  };
}
