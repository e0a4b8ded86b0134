import type { EditorCommand, EditorSession } from "@jgengine/core/scene";

/** Runs a field's command. A refusal throws, which the field shows beside itself. */
export function runOrThrow(session: EditorSession, command: EditorCommand, gesture?: string): void {
  const outcome = session.run(command, gesture === undefined ? undefined : { merge: gesture });
  if (!outcome.ok) throw new Error(outcome.detail ?? outcome.reason);
}
