import type { PlayableWorld } from "@jgengine/core";
import type { RumbleOptions, TouchStick } from "@jgengine/core/input";
import type { SettingsStore } from "@jgengine/core/settings";
import { Listeners } from "@jgengine/react/internal";
import type { Rig } from "../camera/rig.js";
import { bindKeyboard } from "./bindKeyboard.js";
import { bindMouseButtons } from "./bindMouseButtons.js";
import { bindOrbitPointer } from "./bindOrbitPointer.js";
import { bindTouch } from "./bindTouch.js";
import type { ResolvedControls } from "./controlsConfig.js";
import { Gamepads } from "./gamepads.js";
import { LastDevice } from "./lastDevice.js";
import { MouseLook } from "./mouseLook.js";
import type { PlayerActions } from "./playerActions.js";
import { PlayerPointer } from "./playerPointer.js";
import { createSteering, type Steering } from "./steering.js";

interface DeviceOptions {
  readonly config: ResolvedControls;
  readonly world: PlayableWorld;
  readonly isSpectator: boolean;
  readonly actions: PlayerActions;
  readonly rig: Rig;
  readonly settings: SettingsStore;
}

/** Wires the keyboard, the mouse, gamepads and fingers to the actions, the pointer and the camera. */
export class PlayerDevices {
  readonly mouse = new MouseLook();
  readonly last = new LastDevice();
  readonly sticks = new Listeners<[stick: TouchStick | null]>();
  readonly pointer: PlayerPointer;
  private readonly steering: Steering;
  private readonly gamepads: Gamepads | undefined;

  constructor(private readonly options: DeviceOptions) {
    const { config, world, isSpectator, actions, rig, settings } = options;
    this.steering = createSteering(rig, settings, () => !actions.isInMenu);
    this.pointer = new PlayerPointer({
      config: config.pointer,
      world: isSpectator ? undefined : world,
      isCentered: () => this.mouse.mode !== "free",
      isInMenu: () => actions.isInMenu,
    });
    if (!config.gamepad) return;
    this.gamepads = new Gamepads(config.gamepad, actions, this.steering, (family) => {
      this.last.note("gamepad", family);
      this.mouse.engage();
    });
  }

  /** Follows them until `signal` aborts. */
  listen(canvas: HTMLElement, signal: AbortSignal): void {
    const { mouse, pointer, steering, last, gamepads } = this;
    const { config, world, actions, rig } = this.options;
    // The click that captures the mouse is not the game's.
    const counts = (): boolean => rig.pointer === "drag" || mouse.mode !== "free";
    last.listen(signal);
    bindKeyboard(actions, signal);
    bindMouseButtons(canvas, actions.tracker, counts, signal);
    pointer.listen(canvas, counts, signal);
    if (rig.pointer === "drag") bindOrbitPointer(canvas, steering, signal);
    else mouse.listen(canvas, steering, actions, signal);
    const onStick = (stick: TouchStick | null): void => this.sticks.tell(stick);
    const onTouch = (): void => mouse.engage();
    bindTouch(canvas, { stick: config.stick, actions, steering, pointer, onStick, onTouch }, signal);
    gamepads?.listen(signal);
    const stop = world.ctx.game.events.on<RumbleOptions>("input.rumble", (rumble) => {
      if (rumble.to === world.userId && last.current.device === "gamepad") gamepads?.rumble(rumble);
    });
    signal.addEventListener("abort", stop);
  }

  /** Reads those that send no events. */
  poll(seconds: number): void {
    this.gamepads?.poll(seconds);
  }
}
