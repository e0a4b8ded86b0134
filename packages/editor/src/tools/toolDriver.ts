import { Group, type Object3D, Raycaster, type Vector2 } from "three";
import { type KeyPress, runShortcut } from "./shortcuts.js";
import type { Pointer, Stage } from "./tool.js";
import { TOOLS } from "./toolList.js";

/** What the driver reads of a pointer's event. `at` is from -1 to 1, with +y up. */
export type PointerInput = Pick<PointerEvent, "clientX" | "clientY" | "shiftKey" | "ctrlKey" | "metaKey"> & {
  readonly at: Vector2;
};

/** Gives the pointer and the keys to the tool in use. */
export interface ToolDriver {
  readonly object: Object3D;
  press(input: PointerInput): void;
  /** Null says that the pointer has left. */
  move(input: PointerInput | null): void;
  release(input: PointerInput): void;
  /** Tells whether the key was the editor's. */
  key(press: KeyPress): boolean;
  /** Takes back the drag that is under way, if there is one. */
  interrupt(): void;
  isPressed(): boolean;
  update(seconds: number): void;
  dispose(): void;
}

/** A press that moves no further than this is a click. */
const CLICK_PIXELS = 4;

export function createToolDriver(stage: Stage): ToolDriver {
  const { store } = stage;
  const object = new Group();
  const raycaster = new Raycaster();
  let name = store.get().tool;
  let tool = TOOLS[name].create(stage);
  let pressed: { readonly input: PointerInput; isDragging: boolean } | undefined;
  if (tool.object) object.add(tool.object);

  function pointerOf({ at, shiftKey, ctrlKey, metaKey }: PointerInput): Pointer {
    raycaster.setFromCamera(at, stage.camera);
    const isDragging = pressed?.isDragging ?? false;
    return { at, ray: raycaster.ray.clone(), isDragging, shift: shiftKey, control: ctrlKey || metaKey };
  }

  function cancel(): boolean {
    const wasPressed = pressed !== undefined;
    pressed = undefined;
    return tool.cancel?.() || wasPressed;
  }

  function putAway(): void {
    cancel();
    tool.dispose?.();
    object.clear();
  }

  const stop = store.subscribe(() => {
    if (store.get().tool === name) return;
    name = store.get().tool;
    putAway();
    tool = TOOLS[name].create(stage);
    if (tool.object) object.add(tool.object);
  });

  return {
    object,
    press(input) {
      if (pressed) cancel();
      pressed = { input, isDragging: false };
      tool.press?.(pointerOf(input));
    },
    move(input) {
      if (!pressed) return tool.hover?.(input && pointerOf(input));
      if (!input) return;
      const { clientX, clientY } = pressed.input;
      pressed.isDragging ||= Math.hypot(input.clientX - clientX, input.clientY - clientY) > CLICK_PIXELS;
      if (pressed.isDragging) tool.drag?.(pointerOf(input));
    },
    release(input) {
      if (!pressed) return;
      const pointer = pointerOf(input);
      pressed = undefined;
      tool.release?.(pointer);
    },
    key(press) {
      if (press.code === "Escape" && cancel()) return true;
      // Another edit in the middle of a drag would split its step.
      if (pressed) return false;
      const isChord = press.ctrlKey || press.metaKey;
      return (!isChord && tool.key?.(press)) || runShortcut(stage, press);
    },
    interrupt: () => void (pressed && cancel()),
    isPressed: () => pressed !== undefined,
    update: (seconds) => tool.update?.(seconds),
    dispose() {
      stop();
      putAway();
    },
  };
}
