import { expect, test } from "bun:test";
import { defineGame } from "../defineGame.js";

const voice = (fields) => ({
  sounds: { a: { synth: { voices: [{ kind: "tone", freq: 440, duration: 1, ...fields }] } } },
});
const note = (fields) => ({ themes: { a: { bpm: 60, beats: 4, notes: [{ beat: 0, midi: 60, ...fields }] } } });

test.each([
  [{ sound: {} }, 'The nearest is "sounds"'],
  [{ sounds: ["a.ogg"] }, "audio.sounds must be an object"],
  [{ sounds: { a: {} } }, "audio.sounds.a takes either a url or a synth"],
  [{ sounds: { a: { url: "a.ogg", bus: "ui" } } }, "audio.sounds.a.bus"],
  [{ sounds: { a: { url: "a.ogg", spatial: { refDistance: 70 } } } }, "spatial.refDistance"],
  [{ buses: { master: 1 } }, "the player's own"],
  [voice({ sustain: 2 }), "audio.sounds.a.synth.voices[0].sustain"],
  [voice({ decay: 0.5 }), 'no option "decay"'],
  [note({ instrument: "kazoo" }), "audio.themes.a.notes[0].instrument"],
  [note({ beat: 5 }), "notes[0].beat"],
  [{ themes: { a: { url: "a.ogg", bpm: 60 } } }, 'no option "bpm"'],
  [{ music: "a" }, "audio.music must be one of"],
  [{ music: { tiers: [{ intensity: 0, theme: "a" }], intensity: () => 0 } }, "audio.music.tiers[0].theme"],
  [{ music: { tiers: [{ intensity: 0, theme: null }] } }, "audio.music.intensity"],
  [{ entityLoops: { fire: "a" } }, "audio.entityLoops.fire.sound"],
  [{ footsteps: { hero: "a" } }, "audio.footsteps.hero.sound"],
])("wrong audio is refused with its path: %#", (audio, message) => {
  expect(() => defineGame({ name: "noisy", audio })).toThrow(message);
});

test("each built-in instrument plays the lowest and the highest note", () => {
  for (const instrument of ["pluck", "lead", "pad", "bass", "bell", "kick", "snare", "hat"]) {
    for (const midi of [0, 127]) {
      const { themes } = defineGame({ name: "band", audio: note({ instrument, midi, beats: 0.02 }) }).presentation
        .audio;
      expect(themes.get("a").source.seconds).toBe(4);
    }
  }
});
