import type { AudioMusicEvent, AudioPlayEvent, GameContext, PlayableWorld } from "@jgengine/core";
import { type MusicState, resolveMusicState } from "@jgengine/core/audio/musicState";
import type { SettingsStore } from "@jgengine/core/settings";
import { warnOnce } from "../models/warnOnce.js";
import { AudioEngine } from "./audioEngine.js";
import { earsOf } from "./createEars.js";
import { EntitySounds } from "./entitySounds.js";
import { openOutput } from "./openOutput.js";
import type { ResolvedAudio } from "./resolveAudio.js";

/** Makes a world heard, until the function that it gives is called. It has its own frames, as a game may have no canvas. */
export function playAudio(world: PlayableWorld, audio: ResolvedAudio, settings: SettingsStore): () => void {
  const { ctx, userId } = world;
  const { events } = ctx.game;
  if (audio.buses.size === 0 || typeof AudioContext === "undefined") return warnOfSilence(ctx, audio);
  const life = new AbortController();
  const output = openOutput(life.signal, () => engine.hush());
  const engine: AudioEngine = new AudioEngine(output.context, audio, settings.get());
  const play = (event: AudioPlayEvent): void => void (output.isOpen() && !event.silent && engine.play(event));
  const entities = new EntitySounds(ctx, userId, audio, play);
  const followMusic = musicFollower(ctx, audio.music, (theme) => engine.playMusic({ theme }));
  const stops = [
    settings.subscribe((changed) => engine.setVolumes(changed)),
    events.on("audio.play", play),
    events.on<AudioMusicEvent>("audio.music", (event) => void (event.silent || engine.playMusic(event))),
    events.on("audio.resume", output.resume),
  ];
  followMusic(0);
  if (ctx.game.audio.lastMusic) engine.playMusic(ctx.game.audio.lastMusic);

  let last = performance.now();
  let request = requestAnimationFrame(function frame(): void {
    request = requestAnimationFrame(frame);
    const elapsedMs = performance.now() - last;
    last += elapsedMs;
    const ears = earsOf.get(ctx) ?? ctx.scene.entity.get(ctx.player.possession.active(userId))?.position;
    if (ears) engine.setListenerPose(ears);
    followMusic(elapsedMs);
    const loops = entities.update(elapsedMs / 1000);
    if (output.isOpen()) engine.update(loops);
  });
  return () => {
    cancelAnimationFrame(request);
    for (const stop of stops) stop();
    entities.dispose();
    engine.samples.dispose();
    life.abort();
  };
}

/** Gives a function that asks the game for its theme, and calls `choose` when the answer changes. */
function musicFollower(
  ctx: GameContext,
  music: ResolvedAudio["music"],
  choose: (theme: string | null) => void,
): (elapsedMs: number) => void {
  let state: MusicState | null = null;
  let chosen: string | null = null;
  function ask(elapsedMs: number): string | null | undefined {
    if (typeof music !== "object") return typeof music === "function" ? music(ctx) : music;
    state = resolveMusicState(state, music.intensity(ctx), elapsedMs, { tiers: music.tiers, release: music.release });
    return state.theme;
  }
  return (elapsedMs) => {
    try {
      const theme = ask(elapsedMs) ?? null;
      if (theme !== chosen) choose(theme);
      chosen = theme;
    } catch (error) {
      warnOnce("audio.music failed", error);
    }
  };
}

function warnOfSilence({ game }: GameContext, audio: ResolvedAudio): () => void {
  const cause =
    audio.buses.size === 0 ? "Give the shell's defineGame an audio field." : "This browser has no Web Audio.";
  const stops = ["audio.play", "audio.music"].map((name) =>
    game.events.on(name, () => warnOnce(`${name} is not heard`, cause)),
  );
  return () => {
    for (const stop of stops) stop();
  };
}
