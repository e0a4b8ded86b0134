import type { EditorDocument } from "./editorDocument.js";
import { requireDocument } from "./parseEditorDocument.js";

/**
 * Gives the canonical text of a scene: the same for the same content, with one item, stroke or setting to a line.
 * @capability Write a scene document as text that diffs well
 */
export function writeEditorDocument(document: EditorDocument): string {
  const parts = Object.entries(requireDocument("writeEditorDocument", document))
    .filter(([, part]) => !Array.isArray(part) || part.length > 0)
    .map(
      ([section, part]) =>
        `"${section}": ${spread(part, "  ", section === "terrain" ? "strokes" : section === "ui" ? "panels" : undefined)}`,
    );
  return `{\n  ${parts.join(",\n  ")}\n}\n`.replaceAll("\ufffd", "\\ufffd");
}

/** Writes each member on a line of its own, and those of the member `open` too. */
function spread(value: unknown, indent: string, open?: string): string {
  if (typeof value !== "object" || value === null) return inline(value);
  const inner = `${indent}  `;
  const lines = members(value, (member, key) =>
    key !== undefined && key === open ? spread(member, inner) : inline(member),
  );
  if (lines.length === 0) return inline(value);
  const body = `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

function inline(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const body = members(value, inline).join(", ");
  return Array.isArray(value) ? `[${body}]` : body ? `{ ${body} }` : "{}";
}

function members(value: object, write: (member: unknown, key?: string) => string): string[] {
  if (Array.isArray(value)) return value.map((member) => write(member));
  return Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${write(member, key)}`);
}
