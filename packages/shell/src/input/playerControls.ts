import { DEFAULT_WALK_CODES, type PlayableWorld, type RenderPose, type Vec3 } from "@jgengine/core";
import { type ActionContextStack, frameAxesOf, type PointerState } from "@jgengine/core/input";
import { checkNumber } from "@jgengine/core/internal";
import type { SettingsStore } from "@jgengine/core/settings";
import type { ConnectedWorld } from "@jgengine/ws";
import { Vector3 } from "three";
import { createRig } from "../camera/createRig.js";
import type { Rig } from "../camera/rig.js";
import { roam } from "../camera/roam.js";
import { checkVec3 } from "../checks.js";
import type { PlayableGame } from "../defineGame.js";
import type { Frame } from "../render/layer.js";
import { type ResolvedControls, resolveControls } from "./controlsConfig.js";
import type { PointerHit } from "./createPicker.js";
import { PlayerActions } from "./playerActions.js";
import { PlayerDevices } from "./playerDevices.js";

/** The ray through the middle of the screen. */
export interface Aim {
  /** Where the camera is. */
  readonly origin: Vec3;
  /** Of unit length. */
  readonly direction: Vec3;
}

/** The player's hands and eyes, for frame callbacks and event handlers. A change to them renders nothing. */
export interface Controls {
  /** As of the latest frame, so it matches what `ctx.sim.renderPose` gives. */
  aim(): Aim;
  /** Whether one of the game's `input` actions is held in this frame. A tap between two frames is held for one. */
  isDown(action: string): boolean;
  /** Sets how far one of the game's actions is down, from 0 to 1, for a button or a slider of your own. */
  hold(action: string, value: number): void;
  /**
   * What is under the pointer as of the latest frame, or under the middle of the screen while the mouse is captured.
   * @capability Find the ground, entity or object under the pointer
   */
  pick(): PointerHit | null;
  /** The contexts over the game's bindings. `useActionContext` keeps one there for as long as a component needs it. */
  readonly contexts: ActionContextStack;
  /** Turns the camera, as at a respawn. A positive `pitch` looks up, and is kept within the rig's limits. Without one, it stays. */
  turnTo(yaw: number, pitch?: number): void;
  /** Puts a spectator somewhere, from the next frame on. A player's place is for the rules to set, so for one it throws. */
  roamTo(place: Vec3): void;
}

/** A spectator's host is told of their place each time it has moved this many metres. */
const VIEWPOINT_STEP = 2;
const { stick, buttons } = resolveControls(DEFAULT_WALK_CODES, { touch: { buttons: { jump: "Up", sprint: "Fast" } } });
const SPECTATING = { stick, buttons };

/** Joins the devices to a world and a camera: actions become the input frame, and the rig's angles `look`. */
export class PlayerControls implements Controls {
  readonly rig: Rig;
  readonly config: ResolvedControls;
  readonly actions: PlayerActions;
  readonly devices: PlayerDevices;
  readonly contexts: ActionContextStack;
  private pointer: PointerState | null = null;
  private held: readonly string[] = [];
  /** The last frame that the world was given, as JSON. */
  private sent = "";
  private downInFrame = new Set<string>();
  private downSinceFrame = new Set<string>();
  private readonly viewpoint = new Vector3();
  private destination: Vec3 | undefined;
  private readonly body: RenderPose = [0, 0, 0, 0];

  constructor(
    private readonly playable: PlayableGame,
    private readonly world: PlayableWorld,
    private readonly isSpectator: boolean,
    settings: SettingsStore,
  ) {
    this.rig = createRig(playable, world, isSpectator);
    const { controls } = playable.presentation;
    this.config = isSpectator ? { ...controls, ...SPECTATING } : controls;
    this.actions = new PlayerActions(isSpectator ? DEFAULT_WALK_CODES : playable.game.input, settings);
    this.contexts = this.actions.contexts;
    const { config, actions, rig } = this;
    this.devices = new PlayerDevices({ config, world, isSpectator, actions, rig, settings });
  }

  aim(): Aim {
    return { origin: this.rig.origin.toArray(), direction: this.rig.direction.toArray() };
  }

  isDown(action: string): boolean {
    this.checkAction("isDown", action);
    return this.downInFrame.has(action);
  }

  hold(action: string, value: number): void {
    this.checkAction("hold", action);
    this.actions.tracker.hold({ [action]: checkNumber("hold's value", value, 0, 1) });
  }

  pick(): PointerHit | null {
    return this.devices.pointer.pick();
  }

  checkAction(asker: string, action: string): void {
    if (Object.hasOwn(this.playable.game.input, action)) return;
    throw new TypeError(`${asker} was asked about ${JSON.stringify(action)}, which the game's input does not bind.`);
  }

  turnTo(yaw: number, pitch = this.rig.pitch): void {
    this.rig.turnTo(checkNumber("turnTo's yaw", yaw), checkNumber("turnTo's pitch", pitch));
  }

  roamTo(place: Vec3): void {
    if (!this.isSpectator) throw new TypeError("roamTo is for spectators. Move a player's body in the game's rules.");
    checkVec3("roamTo's place", place);
    this.destination = place;
  }

  /** Follows the devices until `signal` aborts. */
  listen(canvas: HTMLElement, signal: AbortSignal): void {
    this.actions.listen(signal);
    this.devices.listen(canvas, signal);
    // At once, and not with the next drawn frame, so that the world hears of even the shortest tap.
    const stop = this.actions.changes.add(() => this.send());
    signal.addEventListener("abort", stop);
  }

  /** Call it before the world advances, so that this frame's steps go the way that the camera now faces. */
  beginFrame(seconds: number): void {
    // In this order, the button that closed a dialog is known to be down already, and is no press in the game.
    this.devices.poll(seconds);
    this.actions.lookForDialog();
    this.actions.tracker.advance(seconds);
    this.pointer = this.devices.pointer.update();
    this.send();
    this.downInFrame = this.downSinceFrame;
    for (const action of this.held) this.downInFrame.add(action);
    this.downSinceFrame = new Set();
  }

  /** Call it after the world has advanced. It moves the frame's focus and its camera. */
  placeCamera(frame: Frame): void {
    const { focus, seconds } = frame;
    const { ctx, userId } = this.world;
    if (this.isSpectator) this.roam(focus, seconds);
    else if (ctx.sim.renderPose(ctx.player.possession.active(userId), this.body)) focus.fromArray(this.body);
    this.rig.place(frame);
  }

  private roam(focus: Vector3, seconds: number): void {
    const { rig, held } = this;
    if (this.destination) focus.fromArray(this.destination);
    this.destination = undefined;
    const pitch = rig.pointer === "lock" ? rig.pitch : undefined;
    roam(focus, { held, yaw: rig.yaw, pitch }, this.playable.game.world, seconds);
    if (focus.distanceTo(this.viewpoint) < VIEWPOINT_STEP) return;
    (this.world as ConnectedWorld).setViewpoint(this.viewpoint.copy(focus).toArray());
  }

  private send(): void {
    const { own, tracker } = this.actions;
    const state = tracker.state();
    // The actions of contexts are the interface's own.
    const held = state.held.filter((action) => Object.hasOwn(own, action));
    const partial = Object.fromEntries(Object.entries(state.partial).filter(([action]) => Object.hasOwn(own, action)));
    for (const action of held) if (!this.held.includes(action)) this.downSinceFrame.add(action);
    this.held = held;
    const axes = frameAxesOf({ held, partial }, this.config.axes);
    const look = { yaw: this.rig.yaw, pitch: this.rig.pitch };
    const frame = { held, look, pointer: this.pointer, ...(Object.keys(axes).length > 0 && { axes }) };
    const text = JSON.stringify(frame);
    if (this.isSpectator || text === this.sent) return;
    this.sent = text;
    this.world.setInput(frame);
  }
}
