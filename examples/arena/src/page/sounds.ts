import type { AudioConfig } from "@jgengine/shell";

type Sound = NonNullable<AudioConfig["sounds"]>[string];

/** One tone that slides from a pitch to another, in hertz. */
function slide(
  wave: "sine" | "triangle" | "square" | "sawtooth",
  freq: number,
  slideTo: number,
  duration: number,
  gain: number,
): Sound {
  return { synth: { voices: [{ kind: "tone", wave, freq, slideTo, duration, gain }] } };
}

export const audio: AudioConfig = {
  sounds: {
    shot: slide("sawtooth", 900, 110, 0.13, 0.05),
    hit: slide("triangle", 1300, 1500, 0.07, 0.14),
    hurt: slide("square", 150, 60, 0.16, 0.08),
    frag: slide("triangle", 520, 1560, 0.3, 0.16),
    pickup: slide("sine", 400, 1100, 0.22, 0.14),
  },
};
