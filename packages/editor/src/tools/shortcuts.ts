import type { Vec3 } from "@jgengine/core";
import { ITEM_SECTIONS } from "@jgengine/core/internal";
import { dropToGround, duplicate, nudge, turn } from "./selectionEdits.js";
import type { Stage } from "./tool.js";
import { TOOL_NAMES } from "./toolList.js";

/** What the editor reads of a key press. */
export type KeyPress = Pick<KeyboardEvent, "code" | "key" | "shiftKey" | "ctrlKey" | "metaKey">;

const NUDGES: Readonly<Record<string, Vec3>> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 0, 1],
  ArrowDown: [0, 0, -1],
  PageUp: [0, 1, 0],
  PageDown: [0, -1, 0],
};

/** Does what a key asks for, and tells whether it is one of the editor's. */
export function runShortcut(stage: Stage, press: KeyPress): boolean {
  const action = press.ctrlKey || press.metaKey ? chordOf(stage, press) : (editOf(stage, press) ?? keyOf(stage, press));
  action?.();
  return action !== undefined;
}

/** These go by their letters, as in every program, wherever a keyboard has them. */
function chordOf(stage: Stage, { key, code, shiftKey }: KeyPress): (() => unknown) | undefined {
  const { session } = stage.store;
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z" && !shiftKey) return session.undo;
  if (letter === "z" || letter === "y") return session.redo;
  if (letter === "d") return () => session.selection().length > 0 && duplicate(stage);
  if (letter !== "a") return undefined;
  const items = ITEM_SECTIONS.flatMap((section) => [...session.section(section)]);
  return () => session.select(items.filter(({ id, locked }) => !locked && stage.boxOf(id)).map(({ id }) => id));
}

function editOf(stage: Stage, { code, shiftKey }: KeyPress): (() => unknown) | undefined {
  const { store } = stage;
  const ids = store.session.selection();
  if (ids.length === 0) return undefined;
  if (code === "Delete" || code === "Backspace") return () => store.run({ type: "remove", ids });
  if (code === "KeyG") return () => dropToGround(stage);
  if (code === "KeyR") return () => turn(stage, shiftKey ? -1 : 1);
  if (!Object.hasOwn(NUDGES, code)) return undefined;
  const [right, up, ahead] = NUDGES[code].map((steps) => (shiftKey ? 10 * steps : steps));
  return () => nudge(stage, [right, up, ahead]);
}

function keyOf(stage: Stage, { code }: KeyPress): (() => unknown) | undefined {
  const { store } = stage;
  const { snap, tool } = store.get();
  const chosen = code.startsWith("Digit") ? TOOL_NAMES[Number(code.slice(5)) - 1] : undefined;
  if (chosen) return () => store.set({ tool: chosen });
  if (code === "KeyX") return () => store.set({ snap: { ...snap, isOn: !snap.isOn } });
  if (code === "KeyF") return () => store.viewport?.frame();
  if (code !== "Escape") return undefined;
  if (!["move", "rotate", "scale"].includes(tool)) return () => store.set({ tool: "move" });
  return () => {
    store.session.select([]);
    stage.inspect(null);
  };
}
