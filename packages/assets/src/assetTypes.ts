import type { ModelAssetRef } from "@jgengine/core";
import type { AssetFormat, AssetKind } from "./fileTypes/classifyAsset.js";

/** One imported file. It is plain data. */
export interface AssetEntry extends Omit<ModelAssetRef, "url" | "parts"> {
  readonly id: string;
  /** From the folder, with `/` between names, spelled as on the disk. */
  readonly path: string;
  readonly kind: AssetKind;
  readonly format: AssetFormat;
}

/** Something wrong with one file. */
export interface AssetProblem {
  /** From the folder. For a rule that does not fit the files, it is the spec's. */
  readonly path: string;
  /** A warning needs no action for the game to work. */
  readonly severity: "error" | "warning";
  readonly reason:
    | "cut-off"
    | "lfs-pointer"
    | "unreadable"
    | "missing-file"
    | "outside-folder"
    | "wrong-extension"
    | "id-clash"
    | "bad-fit"
    | "unused-rule";
  readonly message: string;
}

/** A problem, before it is known whose it is. */
export type Fault = Pick<AssetProblem, "reason" | "message">;

/** Throws a fault through the readers, to the loop over the files. */
export class FaultError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}
