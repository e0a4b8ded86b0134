import type { Refusal } from "../../base/result.js";
import { JsonFault } from "../../codec/jsonFault.js";
import { readJson } from "../../codec/readJson.js";
import { checkDocument } from "./checkDocument.js";
import { type EditorDocument, SCENE_DOCUMENT_VERSION } from "./editorDocument.js";
import { SceneFault } from "./sceneFault.js";

/** The most characters in the text of a document. */
export const MAX_SCENE_LENGTH = 32_000_000;

/** A document, or what is wrong with it. For text, `detail` begins with the line and the column, which count from 1. */
export type ParsedEditorDocument =
  | { readonly ok: true; readonly document: EditorDocument }
  | ({ readonly ok: false; readonly line?: number; readonly column?: number } & Required<Refusal>);

/** A document with nothing in it. */
export function createEmptyEditorDocument(): EditorDocument {
  return checkDocument({ version: SCENE_DOCUMENT_VERSION });
}

/**
 * Reads a scene from its text, or from JSON that is already parsed. A byte order mark and any line ending are fine.
 * @capability Read and check a scene document
 */
export function parseEditorDocument(source: unknown): ParsedEditorDocument {
  const text = typeof source === "string" ? source.replace(/^\ufeff+/, "") : undefined;
  if (text !== undefined && text.length > MAX_SCENE_LENGTH) {
    const detail = `The scene has ${text.length} characters, and the most is ${MAX_SCENE_LENGTH}.`;
    return { ok: false, reason: "too-large", detail };
  }
  try {
    return { ok: true, document: checkDocument(text === undefined ? source : readJson(text)) };
  } catch (fault) {
    if (!(fault instanceof SceneFault || fault instanceof JsonFault)) throw fault;
    const { reason } = fault;
    const cause = fault instanceof SceneFault ? fault.describe("The scene") : withAdvice(fault.message);
    if (text === undefined) return { ok: false, reason, detail: cause };
    const lines = text.slice(0, fault instanceof JsonFault ? fault.offset : locate(text, fault)).split(/\r\n|\r|\n/);
    const [line, column] = [lines.length, lines[lines.length - 1].length + 1];
    return { ok: false, reason, detail: `Line ${line}, column ${column}: ${cause}`, line, column };
  }
}

/** Gives the canonical form of a document that code has made, or throws with the name of `owner`. */
export function requireDocument(owner: string, document: EditorDocument): EditorDocument {
  const parsed = parseEditorDocument(document);
  if (parsed.ok) return parsed.document;
  throw new TypeError(`${owner} was given a broken scene. ${parsed.detail}`);
}

function withAdvice(message: string): string {
  if (message.endsWith("no comments.")) return `${message} Put notes in a "label" or in "meta".`;
  return message.endsWith("is empty.") ? `${message} The least that a scene holds is { "version": 1 }.` : message;
}

/** Reads the text again for the place of a fault, so that a sound document pays for no positions. */
function locate(text: string, { path, key }: SceneFault): number {
  const wanted = key === undefined ? path : [...path, key];
  let offset = 0;
  readJson(text, (here, valueAt, keyAt) => {
    if (here.every((step, depth) => step === wanted[depth])) offset = key === undefined ? valueAt : keyAt;
  });
  return offset;
}
