import { clamp } from "@jgengine/core";
import { type SynthPatch, type SynthVoice, secondsOf } from "./synthPatch.js";

/** A node that makes sound, and whose `detune` changes its pitch. */
export type Source = OscillatorNode | AudioBufferSourceNode;

const DEFAULT_GAIN = 0.3;
/** A rise or a fall this long is not heard as a click. */
const EDGE_SECONDS = 0.003;
/** An exponential decay cannot reach 0, so it ends at this share of its peak. */
const QUIET = 0.001;
let noise: AudioBuffer | undefined;

/** Plays a patch once, from the context's time `when`. `rate` scales its speed and its pitch. */
export function startPatch(patch: SynthPatch, out: AudioNode, when: number, rate = 1, level = 1): Source[] {
  return patch.voices.map((voice) => {
    const { duration, gain = DEFAULT_GAIN, delay = 0, attack = EDGE_SECONDS, sustain = 0 } = voice;
    const at = (seconds: number): number => when + (delay + seconds) / rate;
    const decayed = voice.kind === "noise" ? duration * (voice.decay ?? 1) : duration;
    const silent = clamp(decayed, attack + sustain + EDGE_SECONDS, duration);
    const held = Math.min(attack + sustain, Math.max(silent - EDGE_SECONDS, silent / 2));
    const peak = gain * level;
    const envelope = new GainNode(out.context, { gain: 0 });
    envelope.connect(out);
    envelope.gain
      .setValueAtTime(0, at(0))
      .linearRampToValueAtTime(peak, at(Math.min(attack, held)))
      .setValueAtTime(peak, at(held))
      .exponentialRampToValueAtTime(Math.max(peak * QUIET, 1e-9), at(silent))
      .setValueAtTime(0, at(silent));
    const source = startVoice(voice, envelope, at(0), rate);
    if (voice.kind === "tone" && voice.slideTo !== undefined) {
      const { frequency } = source as OscillatorNode;
      frequency
        .setValueAtTime(voice.freq * rate, at(0))
        .exponentialRampToValueAtTime(voice.slideTo * rate, at(duration));
    }
    source.stop(at(duration));
    source.onended = () => envelope.disconnect();
    return source;
  });
}

/** Starts the voices that are flat throughout a patch, with no end, so that a loop has no seam in them. */
export function startFlatVoices(patch: SynthPatch, out: AudioNode): Source[] {
  return patch.voices
    .filter((voice) => isFlat(voice, patch))
    .map((voice) => {
      const level = new GainNode(out.context, { gain: voice.gain ?? DEFAULT_GAIN });
      level.connect(out);
      return startVoice(voice, level, 0, 1);
    });
}

/** Renders one pass of the voices that `startFlatVoices` leaves out. */
export function renderPulse(patch: SynthPatch, sampleRate: number): Promise<AudioBuffer> {
  const context = new OfflineAudioContext(1, Math.ceil(secondsOf(patch) * sampleRate), sampleRate);
  startPatch({ voices: patch.voices.filter((voice) => !isFlat(voice, patch)) }, context.destination, 0);
  return context.startRendering();
}

function isFlat(voice: SynthVoice, patch: SynthPatch): boolean {
  return voice.sustain === secondsOf(patch) && (voice.kind === "noise" || voice.slideTo === undefined);
}

function startVoice(voice: SynthVoice, out: AudioNode, when: number, rate: number): Source {
  const { context } = out;
  if (voice.kind === "tone") {
    const tone = new OscillatorNode(context, { type: voice.wave ?? "sine", frequency: voice.freq * rate });
    tone.connect(out);
    tone.start(when);
    return tone;
  }
  const { filterType: type = "lowpass", filterFreq = 2000 } = voice;
  noise ??= secondOfNoise();
  const hiss = new AudioBufferSourceNode(context, {
    buffer: noise,
    loop: true,
    playbackRate: 0.9 + 0.2 * Math.random(),
  });
  hiss.connect(new BiquadFilterNode(context, { type, frequency: filterFreq * rate })).connect(out);
  hiss.start(when, Math.random());
  return hiss;
}

function secondOfNoise(): AudioBuffer {
  const buffer = new AudioBuffer({ length: 48_000, sampleRate: 48_000 });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return buffer;
}
