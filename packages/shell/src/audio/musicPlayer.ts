import type { Theme } from "./resolveAudio.js";
import type { SampleBank } from "./sampleBank.js";
import { startPatch } from "./synth.js";
import type { Score } from "./themeScore.js";

/** How far ahead notes are scheduled, and so the longest gap between frames that is not heard. */
const LOOKAHEAD_SECONDS = 0.6;
const FADE_SEGMENTS = 12;
const LEAST_FADE_SECONDS = 0.01;

/** One theme that is playing. */
class Track {
  private readonly out: GainNode;
  private readonly startedAt: number;
  private readonly file: AudioBufferSourceNode | undefined;
  /** Counts notes across passes of the loop. */
  private nextNote = 0;
  private fade = { from: 0, to: 0, start: 0, seconds: 1 };

  constructor(
    private readonly theme: Theme,
    bus: AudioNode,
    buffer: AudioBuffer | undefined,
  ) {
    this.out = new GainNode(bus.context, { gain: 0 });
    this.out.connect(bus);
    this.startedAt = bus.context.currentTime;
    this.file = buffer && new AudioBufferSourceNode(bus.context, { buffer, loop: true });
    this.file?.connect(this.out);
    this.file?.start();
  }

  /** Fades from where it is, along a sine, so that two unrelated themes keep their summed power. */
  fadeTo(to: 0 | 1, seconds: number, now: number): void {
    if (this.fade.to === to) return;
    const gainAt = (time: number): number => this.theme.gain * Math.sin((this.levelAt(time) * Math.PI) / 2);
    this.fade = { from: this.levelAt(now), to, start: now, seconds };
    this.out.gain.cancelScheduledValues(now).setValueAtTime(gainAt(now), now);
    for (let i = 1; i <= FADE_SEGMENTS; i++) {
      const time = now + (seconds * i) / FADE_SEGMENTS;
      this.out.gain.linearRampToValueAtTime(gainAt(time), time);
    }
  }

  /** Keeps it playing, or ends it and gives false if it has faded out. */
  update(now: number): boolean {
    const { source } = this.theme;
    if (this.fade.to === 0 && this.levelAt(now) === 0) {
      this.file?.stop();
      this.out.disconnect();
      return false;
    }
    if (typeof source !== "string") this.schedule(source, now);
    return true;
  }

  private levelAt(time: number): number {
    const { from, to, start, seconds } = this.fade;
    return from + (to - from) * Math.min((time - start) / seconds, 1);
  }

  private schedule({ notes, seconds }: Score, now: number): void {
    for (; ; this.nextNote++) {
      const { at, patch, gain } = notes[this.nextNote % notes.length];
      const when = this.startedAt + seconds * Math.floor(this.nextNote / notes.length) + at;
      if (when > now + LOOKAHEAD_SECONDS) return;
      // Notes that a stalled page missed are dropped, and not played all at once.
      if (when > now - 0.05) startPatch(patch, this.out, Math.max(when, now), 1, gain);
    }
  }
}

/** Plays one theme at a time, and crossfades between them. */
export class MusicPlayer {
  private readonly tracks = new Map<Theme, Track>();
  private wanted: Theme | undefined;
  private fadeSeconds = LEAST_FADE_SECONDS;

  constructor(
    private readonly samples: SampleBank,
    private readonly busOf: (name: string) => AudioNode,
  ) {}

  /** The fade begins at the first `update` at which the theme's file has loaded. */
  choose(theme: Theme | undefined, fadeSeconds: number): void {
    this.wanted = theme;
    this.fadeSeconds = Math.max(fadeSeconds, LEAST_FADE_SECONDS);
    if (typeof theme?.source === "string") this.samples.get(theme.source);
  }

  update(now: number): void {
    const { wanted, tracks } = this;
    const buffer = typeof wanted?.source === "string" ? this.samples.get(wanted.source) : false;
    if (buffer !== undefined) {
      const isNew = wanted && buffer !== null && !tracks.has(wanted);
      if (isNew) tracks.set(wanted, new Track(wanted, this.busOf(wanted.bus), buffer || undefined));
      for (const [theme, track] of tracks) track.fadeTo(theme === wanted ? 1 : 0, this.fadeSeconds, now);
    }
    for (const [theme, track] of tracks) if (!track.update(now)) tracks.delete(theme);
  }
}
