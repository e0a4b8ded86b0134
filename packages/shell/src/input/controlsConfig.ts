import type { ActionCodesMap } from "@jgengine/core";
import { type ActionAxis, actionLabel, type GamepadTuning } from "@jgengine/core/input";
import { checkChoice, checkNumber, checkOptions, checkString, resolveGamepadTuning } from "@jgengine/core/internal";

/** How the devices work, beyond the game's `input`. */
export interface ControlsConfig {
  /**
   * Axes of the game's own, by the actions that pull them. They reach the rules in the input frame's `axes`.
   * @capability Send the host an analog axis, such as a throttle
   */
  readonly axes?: Readonly<Record<string, ActionAxis>>;
  /** `false` leaves gamepads unread. */
  readonly gamepad?: GamepadConfig | false;
  /** `false` leaves out the stick and the buttons. Dragging, pinching and tapping still work. */
  readonly touch?: TouchConfig | false;
  readonly pointer?: PointerConfig;
}

/**
 * How gamepads feel.
 * @capability Tune a gamepad's dead zones, curves and speed of looking
 */
export interface GamepadConfig extends GamepadTuning {
  /** Radians a second at the right stick's rim. Defaults to 3. */
  readonly lookSpeed?: number;
}

/** The action for each way that the stick on the screen can tilt. */
export type TouchStickConfig = Readonly<Partial<Record<"up" | "down" | "left" | "right", string>>>;

/**
 * The controls on a touch screen.
 * @capability Choose the buttons and the stick on a touch screen
 */
export interface TouchConfig {
  /** Defaults to those of the four walking actions that the game binds. */
  readonly stick?: TouchStickConfig | false;
  /** A label in place of an action's name, or `false` for no button. Each action that the stick lacks has one. */
  readonly buttons?: Readonly<Record<string, string | false>>;
}

/** What the pointer does in the scene. */
export interface PointerConfig {
  /**
   * What the input frame's `pointer` tells the rules: its `"place"` on the screen (the default), that and the `"hit"`
   * under it, or `"nothing"`, so that a moving mouse sends no frames.
   */
  readonly send?: "place" | "hit" | "nothing";
  /**
   * The command that a click or a tap on the scene runs, with a `PointerHit`.
   * @capability Run a command where the player clicks
   */
  readonly click?: string;
  readonly rightClick?: string;
  /** What lies behind entities and objects: the `"ground"`, or the `"plane"` of the player's body, as under the side rig. */
  readonly backdrop?: "ground" | "plane";
}

/** Checked, with its defaults filled in. */
export interface ResolvedControls {
  readonly axes: Readonly<Record<string, ActionAxis>>;
  readonly gamepad: { readonly tuning: GamepadTuning; readonly lookSpeed: number } | false;
  readonly stick: TouchStickConfig;
  /** Labels by action. */
  readonly buttons: ReadonlyMap<string, string>;
  readonly pointer: PointerConfig;
}

const WALK_STICK = { up: "moveForward", down: "moveBack", left: "moveLeft", right: "moveRight" };

export function resolveControls(input: ActionCodesMap, config: ControlsConfig = {}): ResolvedControls {
  checkOptions("controls", config, ["axes", "gamepad", "touch", "pointer"]);
  const { axes = {}, gamepad = {}, touch = {}, pointer = {} } = config;
  const actions = Object.keys(input);
  function checkActions(path: string, fields: object, known: readonly string[]): void {
    checkOptions(path, fields, known);
    for (const [key, action] of Object.entries(fields)) checkChoice(`${path}.${key}`, action, actions);
  }

  for (const [name, axis] of Object.entries(axes)) {
    checkActions(`controls.axes.${name}`, axis, ["positive", "negative"]);
    if (actions.includes(name)) throw new TypeError(`controls.axes.${name} has the name of an action. Rename it.`);
  }

  checkOptions("controls.touch", touch === false ? {} : touch, ["stick", "buttons"]);
  const walking = Object.fromEntries(Object.entries(WALK_STICK).filter(([, action]) => actions.includes(action)));
  const { stick: chosen = walking, buttons = {} }: TouchConfig = touch === false ? { stick: false } : touch;
  const stick = chosen === false ? {} : chosen;
  checkActions("controls.touch.stick", stick, Object.keys(WALK_STICK));
  const isOffStick = (action: string): boolean => touch !== false && !Object.values(stick).includes(action);
  const labels = new Map(actions.filter(isOffStick).map((action) => [action, actionLabel(action)]));
  for (const [action, label] of Object.entries(buttons)) {
    checkChoice("Each key of controls.touch.buttons", action, actions);
    if (label === false) labels.delete(action);
    else labels.set(action, checkString(`controls.touch.buttons.${action}`, label));
  }

  return { axes, gamepad: resolveGamepad(gamepad), stick, buttons: labels, pointer: checkPointer(pointer) };
}

function resolveGamepad(config: GamepadConfig | false): ResolvedControls["gamepad"] {
  if (config === false) return false;
  checkOptions("controls.gamepad", config, [...Object.keys(resolveGamepadTuning()), "lookSpeed"]);
  const { lookSpeed = 3, ...tuning } = config;
  return { tuning: resolveGamepadTuning(tuning), lookSpeed: checkNumber("controls.gamepad.lookSpeed", lookSpeed, 0) };
}

function checkPointer(config: PointerConfig): PointerConfig {
  checkOptions("controls.pointer", config, ["send", "click", "rightClick", "backdrop"]);
  checkChoice("controls.pointer.send", config.send ?? "place", ["place", "hit", "nothing"]);
  checkString("controls.pointer.click", config.click ?? "");
  checkString("controls.pointer.rightClick", config.rightClick ?? "");
  checkChoice("controls.pointer.backdrop", config.backdrop ?? "ground", ["ground", "plane"]);
  return config;
}
