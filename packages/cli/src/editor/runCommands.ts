import { messageOf } from "@jgengine/core/internal";
import {
  createEditorSession,
  type EditorCommand,
  parseEditorDocument,
  writeEditorDocument,
} from "@jgengine/core/scene";
import { createSceneFile } from "@jgengine/node/editorHostPlugin";
import { readText } from "../readText.js";
import type { EditedProject } from "./serveEditor.js";

/** What a list of commands did. */
export interface RunResult {
  readonly path: string;
  readonly commands: number;
  /** The ids of what they added or copied. */
  readonly created: readonly string[];
  readonly changed: boolean;
}

/** Applies the commands in a JSON file, or on standard input for `-`, to a scene: all of them, or none. */
export async function runCommands({ root, scene }: EditedProject, source: string): Promise<RunResult> {
  const commands = parseCommands(source, await readText(source));
  const file = createSceneFile(root, scene);
  const { path, json, revision } = await file.read();
  const parsed = json === null ? undefined : parseEditorDocument(json);
  if (parsed?.ok === false) throw new Error(`${path} is broken, and was left as it is. ${parsed.detail}`);
  const session = createEditorSession(parsed?.document, { historyLimit: 1 });
  const created = commands.flatMap((command, index) => {
    const outcome = session.run(command);
    if (outcome.ok) return outcome.created;
    const which = `Command ${index + 1} of ${commands.length}`;
    throw new Error(`${which} was refused, so nothing was saved. ${outcome.detail ?? outcome.reason}`);
  });
  const changed = session.isDirty() || json === null;
  if (changed) await file.save(writeEditorDocument(session.document()), revision);
  return { path, commands: commands.length, created, changed };
}

function parseCommands(source: string, text: string): EditorCommand[] {
  try {
    return [JSON.parse(text)].flat();
  } catch (cause) {
    throw new Error(`${source === "-" ? "The input" : source} is not JSON: ${messageOf(cause)}`, { cause });
  }
}
