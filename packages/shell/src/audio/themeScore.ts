import { checkChoice, checkList, checkNumber, checkOptions } from "@jgengine/core/internal";
import { checkFunction, entriesOf } from "../checks.js";
import { checkPatch, type SynthPatch, type SynthVoice } from "./synthPatch.js";

/** One note of a theme, on its grid of quarter notes. */
export interface NoteEvent {
  /** When it starts, from 0. It may be a fraction. */
  readonly beat: number;
  /** Its pitch: 60 is middle C, and each 1 is a semitone. */
  readonly midi: number;
  /** Its length. Defaults to 1. */
  readonly beats?: number;
  /** Defaults to 1. */
  readonly gain?: number;
  /** `pluck` (the default), `lead`, `pad`, `bass`, `bell`, `kick`, `snare`, `hat`, or one of the theme's own. */
  readonly instrument?: string;
}

/** Gives the voices of a note, from its pitch in hertz and its length in seconds. */
export type Instrument = (freq: number, duration: number) => readonly SynthVoice[];

/**
 * Music that needs no file.
 * @capability Write music as notes
 */
export interface NoteTheme {
  /** Quarter notes a minute. */
  readonly bpm: number;
  /** The length of the loop. */
  readonly beats: number;
  readonly notes: readonly NoteEvent[];
  readonly instruments?: Readonly<Record<string, Instrument>>;
}

/** A theme's notes in order of time, in seconds. */
export interface Score {
  readonly seconds: number;
  readonly notes: readonly { readonly at: number; readonly gain: number; readonly patch: SynthPatch }[];
}

const kind = "tone";
const INSTRUMENTS: Record<string, Instrument> = {
  pluck: (freq, duration) => [{ kind, wave: "triangle", freq, duration: duration + 0.4, gain: 0.2 }],
  lead: (freq, duration) => [{ kind, wave: "square", freq, duration, sustain: 0.7 * duration, gain: 0.05 }],
  pad: (freq, duration) =>
    [0.997, 1.003].map((spread) => {
      const envelope = { duration: duration + 1, attack: duration / 3, sustain: (2 * duration) / 3, gain: 0.04 };
      return { kind, wave: "triangle", freq: freq * spread, ...envelope };
    }),
  bass: (freq, duration) => [{ kind, wave: "triangle", freq, duration, sustain: 0.6 * duration, gain: 0.2 }],
  bell: (freq, duration) => [
    { kind, freq, duration: duration + 1.5, gain: 0.14 },
    { kind, freq: Math.min(2.76 * freq, 18_000), duration: duration + 0.4, gain: 0.04 },
  ],
  kick: () => [{ kind, freq: 140, slideTo: 35, duration: 0.25, sustain: 0.03, gain: 0.4 }],
  snare: () => [{ kind: "noise", filterType: "bandpass", filterFreq: 2200, duration: 0.22, gain: 0.4 }],
  hat: () => [{ kind: "noise", filterType: "highpass", filterFreq: 7000, duration: 0.07, gain: 0.12 }],
};

/** Checks a theme, and works out the voices of each note. */
export function scoreOf(name: string, theme: NoteTheme): Score {
  const beatSeconds = 60 / checkNumber(`${name}.bpm`, theme.bpm, 10, 1000);
  const length = checkNumber(`${name}.beats`, theme.beats, 1);
  const instruments = new Map([...Object.entries(INSTRUMENTS), ...entriesOf(`${name}.instruments`, theme.instruments)]);
  for (const [key, play] of instruments) checkFunction(`${name}.instruments.${key}`, play ?? null);
  const notes = checkList(`${name}.notes`, theme.notes, 1).map((note, index) => {
    const path = `${name}.notes[${index}]`;
    checkOptions(path, note, ["beat", "midi", "beats", "gain", "instrument"]);
    const play = instruments.get(
      checkChoice(`${path}.instrument`, note.instrument ?? "pluck", [...instruments.keys()]),
    );
    const freq = 440 * 2 ** ((checkNumber(`${path}.midi`, note.midi, 0, 127) - 69) / 12);
    const voices = (play as Instrument)(freq, beatSeconds * checkNumber(`${path}.beats`, note.beats ?? 1, 0.02));
    return {
      at: beatSeconds * checkNumber(`${path}.beat`, note.beat, 0, length),
      gain: checkNumber(`${path}.gain`, note.gain ?? 1, 0, 4),
      patch: checkPatch(path, { voices }),
    };
  });
  return { seconds: length * beatSeconds, notes: notes.sort((a, b) => a.at - b.at) };
}
