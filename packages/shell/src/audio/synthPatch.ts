import { checkChoice, checkList, checkNumber, checkOptions } from "@jgengine/core/internal";

/** How a voice rises and falls, in seconds. */
export interface VoiceEnvelope {
  readonly duration: number;
  /** Its peak, from 0 to 4. Defaults to 0.3, which leaves room for other sounds. */
  readonly gain?: number;
  /** From the start of the patch. Defaults to 0. */
  readonly delay?: number;
  /** The time to reach its peak. Defaults to 0.003. */
  readonly attack?: number;
  /** The time at its peak before it decays. Defaults to 0. At `duration` it is flat, and loops without a seam. */
  readonly sustain?: number;
}

/** An oscillator, which decays to silence at `duration`. */
export interface ToneVoice extends VoiceEnvelope {
  readonly kind: "tone";
  /** In hertz. */
  readonly freq: number;
  /** The frequency that it reaches at its end. */
  readonly slideTo?: number;
  /** Defaults to `"sine"`. */
  readonly wave?: "sine" | "square" | "sawtooth" | "triangle";
}

/** Filtered white noise, for impacts, wind and fire. It differs a little at each play. */
export interface NoiseVoice extends VoiceEnvelope {
  readonly kind: "noise";
  /** In hertz. Defaults to 2000. */
  readonly filterFreq?: number;
  /** Defaults to `"lowpass"`. */
  readonly filterType?: "lowpass" | "highpass" | "bandpass";
  /** It is silent at this share of its `duration`, or when its `sustain` ends if that is later. Defaults to 1. */
  readonly decay?: number;
}

/** One layer of a patch. */
export type SynthVoice = ToneVoice | NoiseVoice;

/**
 * A sound that needs no file.
 * @capability Make a sound without a file
 */
export interface SynthPatch {
  readonly voices: readonly SynthVoice[];
}

const ENVELOPE = ["kind", "duration", "gain", "delay", "attack", "sustain"];
const MAX_SECONDS = 60;
const MAX_HZ = 20_000;

export function checkPatch(name: string, patch: SynthPatch): SynthPatch {
  checkOptions(name, patch, ["voices"]);
  for (const [i, voice] of checkList(`${name}.voices`, patch.voices, 1).entries())
    checkVoice(`${name}.voices[${i}]`, voice);
  return patch;
}

function checkVoice(name: string, voice: SynthVoice): void {
  checkChoice(`${name}.kind`, voice?.kind, ["tone", "noise"]);
  if (voice.kind === "tone") {
    checkOptions(name, voice, [...ENVELOPE, "freq", "slideTo", "wave"]);
    checkNumber(`${name}.freq`, voice.freq, 1, MAX_HZ);
    checkNumber(`${name}.slideTo`, voice.slideTo ?? 1, 1, MAX_HZ);
    checkChoice(`${name}.wave`, voice.wave ?? "sine", ["sine", "square", "sawtooth", "triangle"]);
  } else {
    checkOptions(name, voice, [...ENVELOPE, "filterFreq", "filterType", "decay"]);
    checkNumber(`${name}.filterFreq`, voice.filterFreq ?? 1, 1, MAX_HZ);
    checkChoice(`${name}.filterType`, voice.filterType ?? "lowpass", ["lowpass", "highpass", "bandpass"]);
    checkNumber(`${name}.decay`, voice.decay ?? 1, 0.01, 1);
  }
  const duration = checkNumber(`${name}.duration`, voice.duration, 0.001, MAX_SECONDS);
  checkNumber(`${name}.gain`, voice.gain ?? 0, 0, 4);
  checkNumber(`${name}.delay`, voice.delay ?? 0, 0, MAX_SECONDS);
  checkNumber(`${name}.attack`, voice.attack ?? 0, 0, duration);
  checkNumber(`${name}.sustain`, voice.sustain ?? 0, 0, duration);
}

/** Seconds from the start of a patch to the end of its last voice. */
export function secondsOf({ voices }: SynthPatch): number {
  return Math.max(...voices.map(({ delay = 0, duration }) => delay + duration));
}
