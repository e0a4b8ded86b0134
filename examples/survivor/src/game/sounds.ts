import type { AudioConfig, NoteEvent, SynthPatch } from "@jgengine/shell";

const chirp = (
  wave: "sine" | "square" | "triangle" | "sawtooth",
  freq: number,
  slideTo: number,
  duration: number,
  gain: number,
): SynthPatch => ({
  voices: [{ kind: "tone", wave, freq, slideTo, duration, gain }],
});

const tune = (gap: number, ...freqs: number[]): SynthPatch => ({
  voices: freqs.map((freq, i) => ({
    kind: "tone",
    wave: "triangle",
    freq,
    delay: i * gap,
    duration: 4 * gap,
    gain: 0.16,
  })),
});

/** A bar each of A minor, F, D minor and E. */
const CHORDS = [
  [45, 3],
  [41, 4],
  [38, 3],
  [40, 4],
];
const notes = CHORDS.flatMap(([root, third], bar) =>
  [0, 7, 12, 7, 12 + third, 12, 7, third].flatMap((step, i): NoteEvent[] => {
    const beat = 4 * bar + i / 2;
    const melody: NoteEvent = { beat, midi: root + 12 + step, beats: 0.5, instrument: "pluck" };
    return i % 4 ? [melody] : [melody, { beat, midi: root, beats: 1.5, instrument: "bass" }];
  }),
);

export const audio: AudioConfig = {
  buses: { music: 0.35 },
  sounds: {
    spark: { synth: chirp("triangle", 880, 330, 0.1, 0.07), rateVariation: 0.08 },
    slice: {
      synth: { voices: [{ kind: "noise", duration: 0.07, filterFreq: 3500, gain: 0.07 }] },
      rateVariation: 0.15,
    },
    nova: { synth: chirp("sine", 190, 40, 0.5, 0.3) },
    pop: { synth: chirp("square", 260, 90, 0.08, 0.04), rateVariation: 0.25, maxVoices: 3 },
    gem: { synth: chirp("sine", 1200, 1900, 0.08, 0.07), rateVariation: 0.12, maxVoices: 3 },
    hurt: { synth: chirp("sawtooth", 160, 60, 0.2, 0.15), maxVoices: 2 },
    level: { synth: tune(0.07, 523, 659, 784, 1047) },
    dawn: { synth: tune(0.16, 440, 554, 659, 880, 1109, 1319) },
    dusk: { synth: tune(0.24, 330, 262, 220, 165) },
  },
  themes: { night: { bpm: 116, beats: 16, notes } },
  music: "night",
};
