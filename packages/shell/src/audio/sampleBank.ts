import { messageOf } from "@jgengine/core/internal";
import { fetchBytes } from "../models/fetchBytes.js";
import { shortUrl, warnOnce } from "../models/warnOnce.js";
import { renderPulse } from "./synth.js";
import type { SynthPatch } from "./synthPatch.js";

/** Decoded files and rendered patches, each made once. */
export class SampleBank {
  private readonly buffers = new Map<string | SynthPatch, AudioBuffer | null | undefined>();
  private readonly loads: Promise<unknown>[] = [];
  private readonly life = new AbortController();

  constructor(private readonly context: BaseAudioContext) {}

  /** Begins a load if need be. Gives undefined until that ends, and null if it failed, which is reported once. */
  get(source: string | SynthPatch): AudioBuffer | null | undefined {
    if (!this.buffers.has(source)) {
      this.buffers.set(source, undefined);
      this.loads.push(this.load(source).then((buffer) => this.buffers.set(source, buffer)));
    }
    return this.buffers.get(source);
  }

  /** Resolves when the loads begun so far have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.loads);
  }

  dispose(): void {
    this.life.abort();
  }

  private async load(source: string | SynthPatch): Promise<AudioBuffer | null> {
    if (typeof source !== "string") return renderPulse(source, this.context.sampleRate);
    try {
      return await this.context.decodeAudioData(await fetchBytes(source, this.life.signal));
    } catch (error) {
      if (!this.life.signal.aborted) warnOnce(`The sound ${shortUrl(source)} could not be loaded`, messageOf(error));
      return null;
    }
  }
}
