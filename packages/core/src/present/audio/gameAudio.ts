import { checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EventAudience, GameEvents } from "../../sim/gameEvents.js";

/** How a sound is played, and who hears it. */
export interface PlaySoundOptions extends Pick<EventAudience, "to"> {
  /** Where it comes from. Only those near are told of it. Without it, it has no direction and all hear it. */
  readonly at?: Vec3;
  /** Scales its loudness, from 0 to 4. */
  readonly gain?: number;
  /** Scales its speed and pitch, from 0.1 to 10. */
  readonly rate?: number;
}

/** The payload of `audio.play`. */
export interface AudioPlayEvent extends Omit<PlaySoundOptions, "to"> {
  readonly sound: string;
  /** It is for others than the local player. A solo world's listeners are told of every event. */
  readonly silent?: true;
}

/** The payload of `audio.music`. */
export interface AudioMusicEvent extends Pick<AudioPlayEvent, "silent"> {
  readonly theme: string | null;
  /** In place of the game's `audio.crossfadeSeconds`. */
  readonly fadeSeconds?: number;
}

/** `ctx.game.audio`. Each call is an event, so it is undone with its command. On a mirror, only that page hears it. */
export interface GameAudio {
  /**
   * Plays one of the game's `audio.sounds`. A point is short for `{ at }`.
   * @capability Play a sound
   */
  play(sound: string, options?: Vec3 | PlaySoundOptions): void;
  /**
   * Crossfades to one of the game's `audio.themes`, or with null to silence. Those who join later are not told.
   * @capability Change the music
   */
  music(theme: string | null, options?: EventAudience & Pick<AudioMusicEvent, "fadeSeconds">): void;
  /** Asks the browser to start sound. The shell does that by itself at each click, touch or key. */
  resume(): void;
  /** The last `music` that this context heard, for a renderer that starts after the world. It is not state. */
  readonly lastMusic?: AudioMusicEvent;
}

/** Makes `ctx.game.audio`. `userId` is the local player, whom a host lacks. */
export function createGameAudio(events: GameEvents, userId: string | undefined): GameAudio {
  function send(name: string, payload: object, audience: EventAudience): void {
    const isLeftOut = userId !== undefined && audience.to !== undefined && ![audience.to].flat().includes(userId);
    events.emit(name, isLeftOut ? { ...payload, silent: true } : payload, audience);
  }

  const audio: GameAudio = {
    play(sound, given = {}) {
      const options = (Array.isArray(given) ? { at: given } : given) as PlaySoundOptions;
      checkOptions("audio.play", options, ["at", "gain", "rate", "to"]);
      const { at, gain = 1, rate = 1, ...audience } = options;
      checkString("audio.play: sound", sound);
      checkNumber("audio.play: gain", gain, 0, 4);
      checkNumber("audio.play: rate", rate, 0.1, 10);
      send("audio.play", { sound, gain, rate, ...(at && { at }) }, { ...audience, near: at });
    },
    music(theme, options = {}) {
      checkOptions("audio.music", options, ["fadeSeconds", "to", "near"]);
      const { fadeSeconds, ...audience } = options;
      if (theme !== null) checkString("audio.music: theme", theme);
      const fade = fadeSeconds !== undefined && {
        fadeSeconds: checkNumber("audio.music: fadeSeconds", fadeSeconds, 0),
      };
      send("audio.music", { theme, ...fade }, audience);
    },
    resume: () => events.emit("audio.resume"),
  };
  events.on<AudioMusicEvent>("audio.music", (lastMusic) => lastMusic.silent || Object.assign(audio, { lastMusic }));
  return audio;
}
