// The page of the audio tests. It mounts a game by itself, as a script that a test runs in a page counts as a gesture.

import { SettingsMenu, useGame, useSettingsStore } from "@jgengine/react";
import { createElement, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost } from "../index.js";
import { AudioEngine } from "./audioEngine.js";
import { resolveAudio } from "./resolveAudio.js";

const RATE = 16_000;
const tone = (freq, more) => ({ voices: [{ kind: "tone", freq, duration: 1, sustain: 1, gain: 0.5, ...more }] });
const waitFrames = async (count) => {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
};

/** Renders an engine offline. `script` gives what to do by the second. */
async function render(config, seconds, script) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const engine = new AudioEngine(context, resolveAudio(config), { volumes: { master: 1 }, muted: false });
  await engine.samples.settled();
  await script[0](engine);
  for (const [time, act] of Object.entries(script)) {
    if (+time > 0)
      context
        .suspend(+time)
        .then(() => act(engine))
        .then(() => context.resume());
  }
  const buffer = await context.startRendering();
  /** The amplitude of a frequency, or else of all as if it were a sine, in a tenth of a second. */
  return (start, freq, channel = 0) => {
    const samples = [...buffer.getChannelData(channel).subarray(start * RATE, start * RATE + RATE / 10)];
    const mean = (weigh) =>
      samples.reduce((sum, x, i) => sum + x * weigh((2 * Math.PI * freq * i) / RATE, x), 0) / samples.length;
    const level = freq ? 2 * Math.hypot(mean(Math.sin), mean(Math.cos)) : Math.sqrt(2 * mean((_, x) => x));
    return Math.round(100 * level) / 100;
  };
}

// The live game's contexts, the pitches that it starts, and a meter on what reaches its speakers.
const contexts = [];
const pitches = [];
window.AudioContext = class extends AudioContext {
  meter = new AnalyserNode(this, { fftSize: 256 });
  constructor() {
    super();
    contexts.push(this);
    this.meter.connect(super.destination);
  }
  get destination() {
    return this.meter;
  }
};
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  if (this.context instanceof AudioContext) pitches.push(Math.round(this.frequency.value));
  start.call(this, when);
};
function loudness() {
  const samples = new Float32Array(256);
  contexts.at(-1).meter.getFloatTimeDomainData(samples);
  return Math.round(100 * Math.max(...samples)) / 100;
}

const theme = (midi) => ({ bpm: 10, beats: 99, gain: 0, notes: [{ beat: 0, midi }] });
const blip = (freq) => ({ synth: tone(freq, { duration: 0.01, sustain: 0, gain: 0 }) });
const playable = defineGame({
  name: "band",
  camera: { rig: "first", yaw: Math.PI / 2 },
  environment: { shadows: false },
  loop: {
    onInit: (ctx) => ctx.game.audio.music("intro"),
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
  },
  audio: {
    buses: { ambience: 1, unused: 1 },
    sounds: {
      early: blip(100),
      click: blip(200),
      step: blip(300),
      hum: { synth: tone(500), bus: "ambience", spatial: false },
    },
    themes: { intro: theme(69), fight: theme(81) },
    music: {
      tiers: [
        { intensity: 0, theme: null },
        { intensity: 1, theme: "fight" },
      ],
      intensity: (ctx) => ctx.game.store.get("foes") ?? 0,
    },
    entityLoops: { fridge: ({ meta }) => (meta?.off ? null : "hum") },
    footsteps: { walker: { sound: "step", stride: 2 } },
  },
  GameUI() {
    const { ctx } = useGame();
    const [isOpen, openSettings] = useState(false);
    Object.assign(window, { openSettings, ctx, entity: ctx.scene.entity, settings: useSettingsStore() });
    const onPointerDown = () => ctx.game.audio.play("click");
    const style = { position: "fixed", inset: 0 };
    return createElement("div", { style, onPointerDown }, isOpen && createElement(SettingsMenu, { onClose() {} }));
  },
});
const root = createRoot(document.getElementById("game"));
Object.assign(window, { render, tone, waitFrames, contexts, pitches, loudness, root });
root.render(createElement(StrictMode, null, createElement(GameHost, { playable })));
while (!document.querySelector("canvas[data-ready]")) await waitFrames(1);
ctx.game.audio.resume();
for (let i = 0; i < 5; i++) ctx.game.audio.play("early");
await waitFrames(3);
const report = `Before any gesture: ${contexts.at(-1).state}, ${pitches.length} sounds`;
// The test may not be listening yet.
setInterval(() => console.info(report), 100);
