import {
  type ActionCodesMap,
  DEFAULT_WALK_CODES,
  type PlayableWorld,
  type RenderPose,
  type Vec3,
} from "@jgengine/core";
import { checkNumber } from "@jgengine/core/host";
import type { ConnectedWorld } from "@jgengine/ws";
import { Vector3 } from "three";
import { createRig } from "../camera/createRig.js";
import type { Rig } from "../camera/rig.js";
import { roam } from "../camera/roam.js";
import { checkVec3 } from "../checks.js";
import type { PlayableGame } from "../defineGame.js";
import type { Frame } from "../render/layer.js";
import { bindKeyboard } from "./bindKeyboard.js";
import { bindMouseButtons } from "./bindMouseButtons.js";
import { bindOrbitPointer } from "./bindOrbitPointer.js";
import { HeldCodes } from "./heldCodes.js";
import { MouseLook } from "./mouseLook.js";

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
  /** Turns the camera, as at a respawn. A positive `pitch` looks up, and is kept within the rig's limits. */
  turnTo(yaw: number, pitch: number): void;
  /** Puts a spectator somewhere, from the next frame on. A player's place is for the rules to set, so for one it throws. */
  roamTo(place: Vec3): void;
}

/** A spectator's host is told of their place each time it has moved this many metres. */
const VIEWPOINT_STEP = 2;

/** Joins the devices to a world and a camera: keys and buttons become held actions, and the rig's angles `look`. */
export class PlayerControls implements Controls {
  readonly mouse = new MouseLook();
  readonly rig: Rig;
  private readonly bindings: ActionCodesMap;
  private held: readonly string[] = [];
  private look = { yaw: Number.NaN, pitch: Number.NaN };
  private downInFrame = new Set<string>();
  private downSinceFrame = new Set<string>();
  private readonly viewpoint = new Vector3();
  private destination: Vec3 | undefined;
  private readonly body: RenderPose = [0, 0, 0, 0];

  constructor(
    private readonly playable: PlayableGame,
    private readonly world: PlayableWorld,
    private readonly isSpectator: boolean,
  ) {
    this.rig = createRig(playable, world);
    this.bindings = isSpectator ? DEFAULT_WALK_CODES : playable.game.input;
  }

  aim(): Aim {
    return { origin: this.rig.origin.toArray(), direction: this.rig.direction.toArray() };
  }

  isDown(action: string): boolean {
    if (Object.hasOwn(this.playable.game.input, action)) return this.downInFrame.has(action);
    throw new TypeError(`isDown was asked about ${JSON.stringify(action)}, which the game's input does not bind.`);
  }

  turnTo(yaw: number, pitch: number): void {
    this.rig.turnTo(checkNumber("turnTo's yaw", yaw), checkNumber("turnTo's pitch", pitch));
  }

  roamTo(place: Vec3): void {
    if (!this.isSpectator) throw new TypeError("roamTo is for spectators. Move a player's body in the game's rules.");
    checkVec3("roamTo's place", place);
    this.destination = place;
  }

  /** Follows the devices until `signal` aborts. */
  listen(canvas: HTMLElement, signal: AbortSignal): void {
    const { rig, mouse } = this;
    const codes = new HeldCodes(this.bindings, (held) => this.send(held));
    bindKeyboard(codes, signal);
    // The click that captures the mouse is not the game's.
    bindMouseButtons(canvas, codes, () => rig.pointer === "drag" || mouse.mode !== "free", signal);
    if (rig.pointer === "drag") bindOrbitPointer(canvas, rig, signal);
    else mouse.listen(canvas, rig, () => codes.releaseAll(), signal);
  }

  /** Call it before the world advances, so that this frame's steps go the way that the camera now faces. */
  beginFrame(): void {
    if (this.look.yaw !== this.rig.yaw || this.look.pitch !== this.rig.pitch) this.send(this.held);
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

  private send(held: readonly string[]): void {
    for (const action of held) if (!this.held.includes(action)) this.downSinceFrame.add(action);
    this.held = held;
    this.look = { yaw: this.rig.yaw, pitch: this.rig.pitch };
    if (!this.isSpectator) this.world.setInput({ held, look: this.look });
  }
}
