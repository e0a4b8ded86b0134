/** What a player can hold. `"keyboard"` takes in the mouse. */
export type InputDevice = "keyboard" | "gamepad" | "touch";

/** Whose marks a gamepad's buttons bear. */
export type PadFamily = "xbox" | "playstation" | "switch";

const FAMILIES: readonly PadFamily[] = ["xbox", "playstation", "switch"];

/** A name for each family, in their order. A name is its own glyph, unless one comes before it with a bar. */
type PadNames = readonly [string, string, string];
const alike = (name: string): PadNames => [name, name, name];

/** In the order of the standard mapping. */
const BUTTON_NAMES: Readonly<Record<string, PadNames>> = {
  PadSouth: ["A", "✕|Cross", "B"],
  PadEast: ["B", "○|Circle", "A"],
  PadWest: ["X", "□|Square", "Y"],
  PadNorth: ["Y", "△|Triangle", "X"],
  PadLeftBumper: ["LB", "L1", "L"],
  PadRightBumper: ["RB", "R1", "R"],
  PadLeftTrigger: ["LT", "L2", "ZL"],
  PadRightTrigger: ["RT", "R2", "ZR"],
  PadSelect: ["View", "Share", "−|Minus"],
  PadStart: ["Menu", "Options", "+|Plus"],
  PadLeftStick: ["LS|Left stick press", "L3", "LS|Left stick press"],
  PadRightStick: ["RS|Right stick press", "R3", "RS|Right stick press"],
  PadUp: alike("✚↑|D-pad up"),
  PadDown: alike("✚↓|D-pad down"),
  PadLeft: alike("✚←|D-pad left"),
  PadRight: alike("✚→|D-pad right"),
  PadHome: ["Xbox", "PS", "Home"],
};

/** The negative and the positive half of each axis of the standard mapping, in turn. */
const STICK_NAMES: Readonly<Record<string, PadNames>> = {
  PadLeftStickLeft: alike("L←|Left stick left"),
  PadLeftStickRight: alike("L→|Left stick right"),
  PadLeftStickUp: alike("L↑|Left stick up"),
  PadLeftStickDown: alike("L↓|Left stick down"),
  PadRightStickLeft: alike("R←|Right stick left"),
  PadRightStickRight: alike("R→|Right stick right"),
  PadRightStickUp: alike("R↑|Right stick up"),
  PadRightStickDown: alike("R↓|Right stick down"),
};

const OTHER_NAMES: Readonly<Record<string, string>> = {
  Mouse0: "LMB|Left click",
  Mouse1: "MMB|Middle click",
  Mouse2: "RMB|Right click",
  Mouse3: "M4|Mouse back",
  Mouse4: "M5|Mouse forward",
  ArrowUp: "↑|Up arrow",
  ArrowDown: "↓|Down arrow",
  ArrowLeft: "←|Left arrow",
  ArrowRight: "→|Right arrow",
  Escape: "Esc|Escape",
  Backquote: "`|Backquote",
  Minus: "-|Minus",
  Equal: "=|Equals",
  BracketLeft: "[|Left bracket",
  BracketRight: "]|Right bracket",
  Backslash: "\\|Backslash",
  Semicolon: ";|Semicolon",
  Quote: "'|Quote",
  Comma: ",|Comma",
  Period: ".|Period",
  Slash: "/|Slash",
};

/** The code of each button of a gamepad, by its index in the standard mapping. They name places, whatever the marks. */
export const PAD_BUTTON_CODES: readonly string[] = Object.freeze(Object.keys(BUTTON_NAMES));

/** The codes of a gamepad's stick directions. Axis `i` gives the one at `2 * i` below zero, and the next above. */
export const PAD_STICK_CODES: readonly string[] = Object.freeze(Object.keys(STICK_NAMES));

/** Whether a code is a gamepad's. */
export function isPadCode(code: string): boolean {
  return code.startsWith("Pad");
}

/** Tells a pad's family from its `Gamepad.id`. One that is not known counts as an Xbox pad, as most copy its marks. */
export function padFamilyOf(id: string): PadFamily {
  if (/xbox|045e/i.test(id)) return "xbox";
  if (/054c|playstation|dualshock|dualsense/i.test(id)) return "playstation";
  return /057e|nintendo|joy-con|pro controller/i.test(id) ? "switch" : "xbox";
}

/**
 * A code in words, for menus and screen readers: "W", "Left Shift", "Right click", "Cross".
 * @capability Name a key or a button
 */
export function codeLabel(code: string, family: PadFamily = "xbox"): string {
  const name = nameOf(code, family);
  return name.slice(name.indexOf("|") + 1);
}

/**
 * A code as the short mark on its key or button, for prompts: "W", "Shift", "RMB", "✕".
 * @capability Show a button's glyph for an Xbox, PlayStation or Switch pad
 */
export function codeGlyph(code: string, family: PadFamily = "xbox"): string {
  return nameOf(code, family).split("|")[0];
}

/** An action's name in words: `moveForward` and `move_forward` give "Move forward". */
export function actionLabel(action: string): string {
  const words = action.replace(/([a-z])([A-Z\d])/g, "$1 $2").replace(/[-_.]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

function nameOf(code: string, family: PadFamily): string {
  for (const names of [BUTTON_NAMES, STICK_NAMES]) {
    if (Object.hasOwn(names, code)) return names[code][Math.max(0, FAMILIES.indexOf(family))];
  }
  if (Object.hasOwn(OTHER_NAMES, code)) return OTHER_NAMES[code];
  const [, modifier, side] = /^(Shift|Control|Alt|Meta)(Left|Right)$/.exec(code) ?? [];
  if (modifier) return `${modifier === "Control" ? "Ctrl" : modifier}|${side} ${modifier}`;
  return code.replace(/^(Key|Digit)(?=.$)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
