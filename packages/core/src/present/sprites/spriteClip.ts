import { checkChoice, checkList, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { messageOf } from "../../base/errors.js";
import { getOwn } from "../../codec/plainValue.js";
import { checkClipFrames } from "./checkClipFrames.js";
import { type SpriteAtlas, type SpriteClip, spriteFrameIndex } from "./spriteAtlas.js";

/** A clip as a game writes it. */
export interface SpriteClipConfig {
  /** Names or indexes. */
  readonly frames: readonly (string | number)[];
  /** In place of each frame's own duration. */
  readonly fps?: number;
  /** Defaults to `"forward"`. A ping-pong does not show its ends twice. */
  readonly direction?: "forward" | "reverse" | "pingpong" | "pingpong_reverse";
  /** Plays this many passes and then stays on the last frame. Each way of a ping-pong is one. Without it, it loops. */
  readonly repeat?: number;
}

/** Where a clip has got to. It is plain data. */
export interface SpriteClipState {
  readonly clip: string;
  readonly seconds: number;
  /** An index of the atlas's frames. */
  readonly frame: number;
  /** A clip that does not loop has run out. */
  readonly done: boolean;
}

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];
/** Steps of 1/60 s must add up to a frame's end, however they round. */
const SLACK_MS = 1e-6;

/** Gives an atlas with more clips, which replace those of the same name. A fault throws with the clip's name. */
export function addSpriteClips(atlas: SpriteAtlas, configs: Readonly<Record<string, SpriteClipConfig>>): SpriteAtlas {
  let total = 0;
  const added = Object.entries(configs).map(([name, config]) => {
    try {
      const clip = clipOf(atlas, config);
      total = checkClipFrames(total + clip.frames.length);
      return [name, clip];
    } catch (error) {
      throw new RangeError(`The clip ${JSON.stringify(name)}: ${messageOf(error)}`);
    }
  });
  return { ...atlas, clips: { ...atlas.clips, ...Object.fromEntries(added) } };
}

function clipOf(atlas: Pick<SpriteAtlas, "frames">, config: SpriteClipConfig): SpriteClip {
  checkOptions("It", config, ["frames", "fps", "direction", "repeat"]);
  const { fps, repeat } = config;
  const direction = checkChoice<string>("direction", config.direction ?? "forward", DIRECTIONS);
  checkClipFrames(checkList("frames", config.frames, 1).length);
  const pass = config.frames.map((frame) => spriteFrameIndex(atlas, frame));
  if (fps !== undefined) checkNumber("fps", fps, 0.001, 1000);
  if (direction.endsWith("reverse")) pass.reverse();
  const bounces = direction.startsWith("pingpong") && pass.length > 1;
  const frames = [...pass];
  if (repeat !== undefined) {
    for (let left = checkWhole("repeat", repeat, 1, 1000) - 1; left > 0; left--) {
      for (const frame of bounces ? pass.reverse().slice(1) : pass) checkClipFrames(frames.push(frame));
    }
  } else if (bounces) frames.push(...pass.reverse().slice(1, -1));
  const durationsMs = frames.map((frame) => (fps ? 1000 / fps : atlas.frames[frame].durationMs));
  return { frames, durationsMs, loop: repeat === undefined };
}

/**
 * Moves a clip on by `seconds`. With a null state, or one of another clip, it starts the clip and shows its first frame.
 * @capability Play a sprite's clip
 */
export function advanceSpriteClip(
  state: SpriteClipState | null,
  atlas: SpriteAtlas,
  clip: string,
  seconds: number,
): SpriteClipState {
  const { frames, durationsMs, loop } =
    getOwn(atlas.clips, clip) ?? atlas.clips[checkChoice("The clip", clip, Object.keys(atlas.clips))];
  checkNumber("A clip's seconds", seconds, 0);
  const played = state?.clip === clip ? state.seconds + seconds : 0;
  let totalMs = 0;
  for (const ms of durationsMs) totalMs += ms;
  const playedMs = 1000 * played + SLACK_MS;
  let leftMs = loop ? playedMs % totalMs : playedMs;
  let at = 0;
  while (at < frames.length - 1 && leftMs >= durationsMs[at]) leftMs -= durationsMs[at++];
  return { clip, seconds: played, frame: frames[at], done: !loop && playedMs >= totalMs };
}
