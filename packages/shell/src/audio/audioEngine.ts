import { type AudioMusicEvent, type AudioPlayEvent, distanceBetween, type Vec3 } from "@jgengine/core";
import { getOwn } from "@jgengine/core/internal";
import type { PlayerSettings } from "@jgengine/core/settings";
import { warnOnce } from "../models/warnOnce.js";
import type { LoopChoice } from "./audioConfig.js";
import { Channel, SMOOTHING } from "./channel.js";
import { MusicPlayer } from "./musicPlayer.js";
import type { ResolvedAudio, Sound } from "./resolveAudio.js";
import { SampleBank } from "./sampleBank.js";
import { startFlatVoices, startPatch } from "./synth.js";

/** Where the ears are, and the way that they face. */
export interface ListenerPose {
  readonly position: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
}

/** A loop that should be playing. */
export interface PlacedLoop extends Required<LoopChoice> {
  readonly id: string;
  readonly at: Vec3;
}

type Volumes = Pick<PlayerSettings, "volumes" | "muted">;

/** Plays a game's sounds and music into a context, live or offline. */
export class AudioEngine {
  readonly samples: SampleBank;
  private readonly buses = new Map<string, GainNode>();
  private readonly music: MusicPlayer;
  /** Oldest first. */
  private voices: Channel[] = [];
  private readonly loops = new Map<string, Channel>();
  private ears: Vec3 = [0, 0, 0];

  constructor(
    private readonly context: BaseAudioContext,
    private readonly audio: ResolvedAudio,
    settings: Volumes,
  ) {
    for (const name of audio.buses.keys()) {
      const bus = new GainNode(context, { gain: this.levelOf(name, settings) });
      bus.connect(context.destination);
      this.buses.set(name, bus);
    }
    this.samples = new SampleBank(context);
    this.music = new MusicPlayer(this.samples, (name) => this.busOf(name));
    for (const { source } of audio.sounds.values()) if (typeof source === "string") this.samples.get(source);
  }

  setVolumes(settings: Volumes): void {
    const now = this.context.currentTime;
    for (const [name, { gain }] of this.buses) gain.setTargetAtTime(this.levelOf(name, settings), now, SMOOTHING);
  }

  /** A bare position faces -Z. */
  setListenerPose(pose: ListenerPose | Vec3): void {
    const { position, forward, up }: ListenerPose =
      "position" in pose ? pose : { position: pose, forward: [0, 0, -1], up: [0, 1, 0] };
    this.ears = position;
    // Firefox's listener has these methods alone, and not the parameters that replace them.
    this.context.listener.setPosition(...position);
    this.context.listener.setOrientation(...forward, ...up);
  }

  /** A sound that is out of earshot, or whose file has not loaded, is dropped. */
  play({ sound: name, at, gain = 1, rate: asked = 1 }: AudioPlayEvent): void {
    const sound = this.find("sounds", name) as Sound | undefined;
    if (!sound || (at && !this.hears(sound, at))) return;
    const source = typeof sound.source === "string" ? this.samples.get(sound.source) : sound.source;
    if (!source) return;
    this.makeRoomFor(sound);
    const rate = asked * (1 + sound.rateVariation * (2 * Math.random() - 1));
    const voice = new Channel(sound, this.busOf(sound.bus), gain, at);
    if ("voices" in source) voice.add(startPatch(source, voice.input, this.context.currentTime, rate));
    else voice.addBuffer(source, { playbackRate: rate });
    this.voices.push(voice);
  }

  /** An unknown theme is reported, and changes nothing. */
  playMusic({ theme, fadeSeconds = this.audio.crossfadeSeconds }: AudioMusicEvent): void {
    if (theme === null) this.music.choose(undefined, fadeSeconds);
    else if (this.find("themes", theme)) this.music.choose(this.audio.themes.get(theme), fadeSeconds);
  }

  /** Call it in each frame, with all the loops that there are. It keeps the music going too. */
  update(loops: readonly PlacedLoop[] = []): void {
    this.music.update(this.context.currentTime);
    const soundOf = (loop: PlacedLoop): Sound => this.audio.sounds.get(loop.sound) as Sound;
    const remoteness = (loop: PlacedLoop): number => (soundOf(loop).spatial ? distanceBetween(loop.at, this.ears) : 0);
    const heard = loops.filter((loop) => this.hears(soundOf(loop), loop.at));
    const nearest = heard.sort((a, b) => remoteness(a) - remoteness(b)).slice(0, this.audio.maxLoops);
    for (const [id, channel] of this.loops) {
      if (nearest.some((loop) => loop.id === id && soundOf(loop) === channel.sound)) continue;
      channel.stop();
      this.loops.delete(id);
    }
    for (const loop of nearest) {
      (this.loops.get(loop.id) ?? this.startLoop(loop, soundOf(loop)))?.steer(loop.at, loop.gain, loop.rate);
    }
  }

  /** Cuts off the sounds that are playing, but not loops or music. */
  hush(): void {
    for (const voice of this.voices.splice(0)) {
      voice.stop();
      voice.disconnect();
    }
  }

  private startLoop({ id, at }: PlacedLoop, sound: Sound): Channel | undefined {
    const buffer = this.samples.get(sound.source);
    if (!buffer) return undefined;
    const channel = new Channel(sound, this.busOf(sound.bus), 0, at);
    channel.addBuffer(buffer, { loop: true });
    if (typeof sound.source !== "string") channel.add(startFlatVoices(sound.source, channel.input));
    this.loops.set(id, channel);
    return channel;
  }

  private makeRoomFor(sound: Sound): void {
    const playing = this.voices.filter((voice) => voice.isPlaying);
    const alike = playing.filter((voice) => voice.sound === sound);
    const isFull = playing.length >= this.audio.maxVoices;
    const oldest = alike.length >= sound.maxVoices ? alike[0] : isFull ? playing[0] : undefined;
    oldest?.stop();
    this.voices = playing.filter((voice) => voice !== oldest);
  }

  private find(table: "sounds" | "themes", name: string): object | undefined {
    const found = this.audio[table].get(name);
    if (!found)
      warnOnce(`audio.${table} has no ${JSON.stringify(name)}`, `It has: ${[...this.audio[table].keys()].join(", ")}`);
    return found;
  }

  private hears({ spatial }: Sound, at: Vec3): boolean {
    return !spatial || distanceBetween(at, this.ears) <= spatial.maxDistance;
  }

  private busOf(name: string): AudioNode {
    return this.buses.get(name) as AudioNode;
  }

  private levelOf(bus: string, { volumes, muted }: Volumes): number {
    return muted ? 0 : volumes.master * (getOwn(volumes, bus) ?? 1) * (this.audio.buses.get(bus) as number);
  }
}
