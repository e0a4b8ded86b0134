import { isPlainObject } from "../codec/plainValue.js";
import { partsOf } from "../sim/snapshotParts.js";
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
