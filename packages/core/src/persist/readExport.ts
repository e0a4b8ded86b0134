import { checkOptions } from "../base/checkOptions.js";
import { messageOf } from "../base/errors.js";
import { describeValue, freezeValue, isPlainObject, MAX_WRAPPED_DEPTH } from "../codec/plainValue.js";
import { restoreState } from "../sim/restoreState.js";
import { partsOf } from "../sim/snapshotParts.js";
import { WorldState } from "../state/worldState.js";
import { checkRecord, checkRows } from "./checkRecord.js";
import { readSaveText } from "./saveText.js";
import { rowsOfSnapshot } from "./storedRows.js";
import type { HostedWorldRecord } from "./worldStore.js";

/** Tells an export from other saves. */
export const EXPORT_KIND = "jgengine-world";
/** The form of an export's data. */
export const EXPORT_VERSION = 1;

/** Reads an exported world, or throws with the cause. One that was `edited` is checked row by row, not by its checksum. */
export function readExport(text: string, edited: boolean): HostedWorldRecord {
  if (typeof text !== "string") throw new TypeError('importWorld takes text. Read the file with the encoding "utf8".');
  const read = readSaveText(text, EXPORT_VERSION);
  if (read.ok) return recordIn(read.data);
  const refusal = (detail: string): Error => new Error(`This file cannot be imported (${read.reason}). ${detail}`);
  if (read.reason === "newer-save") throw refusal(read.detail ?? "");

  let file: unknown;
  try {
    file = JSON.parse(text.trim());
  } catch (error) {
    throw refusal(
      text.includes("\0") ? "It is binary or UTF-16. Save it as UTF-8." : `${read.detail} ${messageOf(error)}`,
    );
  }
  if (!isPlainObject(file) || typeof file.format !== "number") throw refusal(read.detail ?? "");
  if (!edited) throw refusal(`${read.detail} If it was changed on purpose, pass edited: true.`);
  if (file.version !== EXPORT_VERSION)
    throw refusal(`Its version is ${describeValue(file.version)}, not ${EXPORT_VERSION}.`);
  try {
    return checkEdited(recordIn(file.data), text);
  } catch (error) {
    throw refusal(messageOf(error));
  }
}

function recordIn(data: unknown): HostedWorldRecord {
  if (!isPlainObject(data) || data.kind !== EXPORT_KIND) {
    throw new Error("This file is a save, but not a world from exportWorld.");
  }
  const record = { revision: data.revision, snapshot: data.snapshot } as HostedWorldRecord;
  try {
    checkRecord(record);
  } catch {
    throw new TypeError(
      "An export needs a whole number as its revision, and a snapshot with the lists entities and store and the objects stats and tables.",
    );
  }
  checkRows(record.snapshot);
  return record;
}

/** Loads a record into a world of no game, so that a mistake is found before it replaces a world that loads. */
function checkEdited(record: HostedWorldRecord, text: string): HostedWorldRecord {
  if (text.includes("\ufffd")) {
    throw new Error(
      "It has characters that are not UTF-8. Save it as UTF-8, and write any U+FFFD that is meant as \\ufffd.",
    );
  }
  const state = new WorldState(() => {});
  restoreState(state, record.snapshot, { fromStore: true });
  const { entities, stats } = partsOf(record.snapshot);
  for (const entity of entities) {
    const loaded = state.entities.read(state.entities.slots.get(entity.id) as number);
    checkOptions(`The entity ${JSON.stringify(entity.id)}`, entity, Object.keys(loaded));
  }
  const seen = new Set<string>();
  for (const { table, key, value } of rowsOfSnapshot(record.snapshot)) {
    const label = `${table}[${JSON.stringify(key)}]`;
    if (seen.has(label)) throw new Error(`${label} is there twice.`);
    seen.add(label);
    freezeValue(value, label, MAX_WRAPPED_DEPTH);
  }
  const orphan = Object.keys(stats).find((id) => !seen.has(`entities[${JSON.stringify(id)}]`));
  if (orphan !== undefined) throw new Error(`There are stats for ${JSON.stringify(orphan)}, but no such entity.`);
  return record;
}
