/** Each sound is one tone that slides from a pitch to another, in hertz. */
const TONES = {
  shot: { wave: "sawtooth", from: 900, to: 110, seconds: 0.13, gain: 0.05 },
  hit: { wave: "triangle", from: 1300, to: 1500, seconds: 0.07, gain: 0.14 },
  hurt: { wave: "square", from: 150, to: 60, seconds: 0.16, gain: 0.08 },
  frag: { wave: "triangle", from: 520, to: 1560, seconds: 0.3, gain: 0.16 },
  pickup: { wave: "sine", from: 400, to: 1100, seconds: 0.22, gain: 0.14 },
} as const;

let audio: AudioContext | undefined;

/** Plays a sound at a share of its loudness. Browsers allow none until the player has clicked. */
export function play(name: keyof typeof TONES, share = 1): void {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const { wave, from, to, seconds, gain } = TONES[name];
  const end = audio.currentTime + seconds;
  const tone = new OscillatorNode(audio, { type: wave });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(from, audio.currentTime).exponentialRampToValueAtTime(to, end);
  volume.gain.setValueAtTime(gain * share, audio.currentTime).exponentialRampToValueAtTime(0.0005, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}
