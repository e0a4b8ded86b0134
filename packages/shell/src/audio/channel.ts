import type { Vec3 } from "@jgengine/core";
import type { Sound } from "./resolveAudio.js";
import type { Source } from "./synth.js";

/** The time constant of a change of level, in seconds: quick, but with no click. */
export const SMOOTHING = 0.01;

/** One playing sound: its sources, through a gain and perhaps a panner, into a bus. */
export class Channel {
  readonly input: GainNode;
  private readonly panner: PannerNode | undefined;
  private readonly startedAt: number;
  private readonly sources = new Set<Source>();

  constructor(
    readonly sound: Sound,
    bus: AudioNode,
    gain: number,
    at: Vec3 | undefined,
  ) {
    this.input = new GainNode(bus.context, { gain: gain * sound.gain });
    this.startedAt = bus.context.currentTime;
    if (at && sound.spatial) {
      const [positionX, positionY, positionZ] = at;
      this.panner = new PannerNode(bus.context, { ...sound.spatial, positionX, positionY, positionZ });
    }
    (this.panner ? this.input.connect(this.panner) : this.input).connect(bus);
  }

  /** Whether any of its sources has yet to end. */
  get isPlaying(): boolean {
    return this.sources.size > 0;
  }

  /** Takes sources that have been started into `input`. It leaves the bus when the last of them ends. */
  add(sources: readonly Source[]): void {
    for (const source of sources) {
      this.sources.add(source);
      source.addEventListener("ended", () => {
        this.sources.delete(source);
        if (!this.isPlaying) this.disconnect();
      });
    }
  }

  addBuffer(buffer: AudioBuffer, options: AudioBufferSourceOptions): void {
    const source = new AudioBufferSourceNode(this.input.context, { buffer, ...options });
    source.connect(this.input);
    source.start();
    this.add([source]);
  }

  /** Glides to another place, level and pitch. */
  steer(at: Vec3, gain: number, rate: number): void {
    const { input, panner } = this;
    const glide = (param: AudioParam, value: number): void => {
      if (Math.abs(param.value - value) > 1e-4) param.setTargetAtTime(value, input.context.currentTime, SMOOTHING);
    };
    glide(input.gain, gain * this.sound.gain);
    for (const { detune } of this.sources) glide(detune, 1200 * Math.log2(rate));
    if (!panner) return;
    for (const [axis, param] of [panner.positionX, panner.positionY, panner.positionZ].entries())
      glide(param, at[axis]);
  }

  /** Fades out quickly. */
  stop(): void {
    const now = this.input.context.currentTime;
    this.input.gain.setTargetAtTime(0, now, SMOOTHING / 2);
    // What has only just begun needs no fade, and a flood of such fades would add up to a bang.
    const end = now - this.startedAt < SMOOTHING ? now : now + 4 * SMOOTHING;
    for (const source of this.sources) source.stop(end);
  }

  disconnect(): void {
    (this.panner ?? this.input).disconnect();
  }
}
