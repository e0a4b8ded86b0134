import { checkList, checkString } from "../base/checkOptions.js";
import { getOwn, isPlainObject } from "../codec/plainValue.js";
import { partsOf, type Row } from "../sim/snapshotParts.js";
import type { WorldSnapshot } from "../sim/worldSnapshot.js";
import { checkPosition } from "../state/checkPosition.js";
import type { SceneObject } from "../state/sceneTypes.js";
import type { HostedWorldRecord } from "./worldStore.js";

/** Throws unless a record has a revision and every part of a world, so that a damaged one never loads as an empty world. */
export function checkRecord(record: HostedWorldRecord): HostedWorldRecord {
  const { revision, snapshot } = record ?? {};
  const isWhole =
    isPlainObject(snapshot) && Object.keys(partsOf(snapshot)).every((key) => Object.hasOwn(snapshot, key));
  if (isWhole && Number.isSafeInteger(revision)) return record;
  throw new TypeError(
    "The store gave something that is not a saved world: load() must give { snapshot, revision } or null.",
  );
}

/** Throws, with the place, unless a snapshot's lists hold entities and rows that can be taken apart. */
export function checkRows(snapshot: WorldSnapshot): void {
  const { entities, store, tables } = partsOf(snapshot);
  for (const [at, entity] of entities.entries()) {
    if (!isPlainObject(entity)) throw faultIn(`entities[${at}]`, "an object");
    const label = `entity ${JSON.stringify(checkString(`entities[${at}].id`, entity.id))}`;
    checkPosition(label, entity.position);
    checkList(`The velocity of ${label}`, entity.velocity);
  }
  checkPairs("store", store, false);
  for (const [name, table] of Object.entries(tables)) {
    if (!isPlainObject(table)) throw faultIn(`tables.${name}`, "an object");
    checkPairs(`tables.${name}.rows`, table.rows, table.visibility === "near");
  }
  // No transaction guards the clock, so a step with a broken one would throw.
  for (const [, reading] of getOwn(tables, "clock")?.rows ?? []) {
    const isReading = isPlainObject(reading) && [reading.tick, reading.time, reading.dt].every(Number.isFinite);
    if (!isReading) throw faultIn("the clock", "{ tick, time, dt }, as numbers");
  }
}

function checkPairs(name: string, rows: readonly Row[], arePlaced: boolean): void {
  for (const [at, row] of checkList(name, rows).entries()) {
    if (!Array.isArray(row) || typeof row[0] !== "string") throw faultIn(`${name}[${at}]`, "a key and a value");
    if (arePlaced) checkPosition(`object ${JSON.stringify(row[0])}`, (row[1] as SceneObject)?.position);
  }
}

function faultIn(place: string, form: string): TypeError {
  return new TypeError(`In a saved world, ${place} must be ${form}.`);
}
