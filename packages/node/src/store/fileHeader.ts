import { decodeValue, encodeValue } from "@jgengine/core/runtime/hostedWorldStore";
import { encodeFrame, FRAME_OVERHEAD, payloadAt } from "./frames.js";
import { decodePart, UnreadableFileError } from "./storeErrors.js";

const FORMAT_VERSION = 1;
const MAGIC = { checkpoint: "JGWORLD\n", journal: "JGJOURN\n" };
const VERSION_AT = 8;
const FRAME_AT = 12;

/** A file is read in one piece, and Node reads no more than this. */
export const MAX_FILE_BYTES = 2 ** 31 - 1;

/** What a checkpoint and its journal both begin with, which is how they are known to be a pair. */
export interface FileHeader {
  /** A random 32-bit number, drawn at each whole save. */
  readonly salt: number;
  /** The number in the journal's name. */
  readonly generation: number;
  /** The revision of the checkpoint. */
  readonly revision: number;
}

/** The first bytes of a file. */
export function encodeHeader(kind: keyof typeof MAGIC, { salt, generation, revision }: FileHeader): Buffer {
  const start = Buffer.alloc(FRAME_AT);
  start.write(MAGIC[kind], "latin1");
  start.writeUInt32LE(FORMAT_VERSION, VERSION_AT);
  return Buffer.concat([start, encodeFrame([encodeValue([salt, generation, revision])], 0)]);
}

/** Reads a file's header and the offset of what follows it. Throws unless the file is of this kind and format. */
export function decodeHeader(kind: keyof typeof MAGIC, path: string, bytes: Buffer): [FileHeader, number] {
  if (bytes.length === 0) throw new UnreadableFileError(path, "is empty");
  if (bytes.toString("latin1", 0, VERSION_AT) !== MAGIC[kind]) {
    throw new UnreadableFileError(path, `is not a JGengine ${kind}`);
  }
  const version = bytes.length < FRAME_AT ? 0 : bytes.readUInt32LE(VERSION_AT);
  if (version > FORMAT_VERSION) {
    const problem = `has the newer format ${version}, and this version of JGengine reads format ${FORMAT_VERSION}`;
    throw new UnreadableFileError(path, problem);
  }
  const payload = version === FORMAT_VERSION ? payloadAt(bytes, FRAME_AT, 0) : null;
  const fields = payload && decodePart(path, "its header", () => decodeValue(payload));
  if (!payload || !Array.isArray(fields) || fields.length !== 3 || !fields.every(Number.isSafeInteger)) {
    throw new UnreadableFileError(path, "is damaged in its header");
  }
  const [salt, generation, revision] = fields;
  return [{ salt, generation, revision }, FRAME_AT + payload.length + FRAME_OVERHEAD];
}
