import { ByteReader } from "./byteReader.js";
import { ByteWriter } from "./byteWriter.js";
import { describeValue, isPlainObject, MAX_WRAPPED_DEPTH, setOwn } from "./plainValue.js";

// A value is a tag byte and what the tag calls for. Tags below SMALL_LIMIT are the integers themselves.
const SMALL_LIMIT = 240;
const ABSENT = 240;
const NULL = 241;
const FALSE = 242;
const TRUE = 243;
const INTEGER = 244;
const FLOAT = 245;
const STRING = 246;
const ARRAY = 247;
const OBJECT = 248;

/** A value that is still in the bytes that it was stored as. Encoding it copies them. */
export class EncodedValue {
  constructor(readonly bytes: Uint8Array) {}
}

/** Writes a number exactly, in one byte if it is a small whole number. */
export function writeNumber(out: ByteWriter, value: number): void {
  if (!Object.is(value, value | 0)) {
    out.u8(FLOAT);
    out.f64(value);
  } else if (value >= 0 && value < SMALL_LIMIT) {
    out.u8(value);
  } else {
    out.u8(INTEGER);
    out.zigzag(value);
  }
}

/** Reads what `writeNumber` wrote. */
export function readNumber(input: ByteReader): number {
  const value = readValue(input);
  if (typeof value !== "number") throw new RangeError(`Expected a number, found ${describeValue(value)}.`);
  return value;
}

/** Writes plain data, or `undefined` for a value that is absent. */
export function writeValue(out: ByteWriter, value: unknown, depth = 0): void {
  checkDepth(depth);
  if (typeof value === "number") writeNumber(out, value);
  else if (value === undefined) out.u8(ABSENT);
  else if (value === null) out.u8(NULL);
  else if (typeof value === "boolean") out.u8(value ? TRUE : FALSE);
  else if (typeof value === "string") {
    out.u8(STRING);
    out.string(value);
  } else if (Array.isArray(value)) {
    out.u8(ARRAY);
    out.varint(value.length);
    for (const item of value) writeValue(out, item, depth + 1);
  } else if (isPlainObject(value)) {
    const keys = Object.keys(value);
    out.u8(OBJECT);
    out.varint(keys.length);
    for (const key of keys) {
      out.string(key);
      writeValue(out, value[key], depth + 1);
    }
  } else if (value instanceof EncodedValue) {
    out.reserve(value.bytes.length);
    out.bytes.set(value.bytes, out.length);
    out.length += value.bytes.length;
  } else throw new TypeError(`Cannot encode ${describeValue(value)}: it is not plain data.`);
}

/** Reads what `writeValue` wrote, deeply frozen. */
export function readValue(input: ByteReader, depth = 0): unknown {
  const tag = input.u8();
  if (tag < SMALL_LIMIT) return tag;
  checkDepth(depth);
  switch (tag) {
    case ABSENT:
      return undefined;
    case NULL:
      return null;
    case FALSE:
      return false;
    case TRUE:
      return true;
    case INTEGER:
      return input.zigzag();
    case FLOAT:
      return input.f64();
    case STRING:
      return input.string();
    case ARRAY: {
      const items: unknown[] = [];
      for (let left = input.count(); left > 0; left--) items.push(readValue(input, depth + 1));
      return Object.freeze(items);
    }
    case OBJECT: {
      const fields: Record<string, unknown> = {};
      for (let left = input.count(); left > 0; left--) setOwn(fields, input.string(), readValue(input, depth + 1));
      return Object.freeze(fields);
    }
    default:
      throw new RangeError(`Unknown value tag ${tag}.`);
  }
}

/** Encodes plain data or `undefined` as bytes. Unlike JSON in UTF-8, it keeps every number and string exactly. */
export function encodeValue(value: unknown): Uint8Array {
  const out = new ByteWriter();
  writeValue(out, value);
  return out.bytes.subarray(0, out.length);
}

/** Decodes what `encodeValue` gave, deeply frozen. Throws a `RangeError` unless the bytes are exactly one value. */
export function decodeValue(bytes: Uint8Array): unknown {
  const input = new ByteReader(bytes);
  const value = readValue(input);
  if (input.remaining > 0) throw new RangeError(`${input.remaining} bytes follow the value.`);
  return value;
}

/** Like `decodeValue`, but each object is left as an `EncodedValue`. It is for moving stored values without reading them. */
export function decodeAroundObjects(bytes: Uint8Array): unknown {
  const input = new ByteReader(bytes);
  function read(depth: number): unknown {
    const start = bytes.length - input.remaining;
    checkDepth(depth);
    if (bytes[start] === OBJECT) {
      skipValue(input, depth);
      return new EncodedValue(bytes.subarray(start, bytes.length - input.remaining));
    }
    if (bytes[start] !== ARRAY) return readValue(input, depth);
    input.u8();
    const items: unknown[] = [];
    for (let left = input.count(); left > 0; left--) items.push(read(depth + 1));
    return items;
  }
  return read(0);
}

function skipValue(input: ByteReader, depth: number): void {
  const tag = input.u8();
  if (tag === INTEGER) input.varint();
  else if (tag === FLOAT) input.f64();
  else if (tag === STRING) skipString(input);
  else if (tag === ARRAY || tag === OBJECT) {
    checkDepth(depth);
    for (let left = input.count(); left > 0; left--) {
      if (tag === OBJECT) skipString(input);
      skipValue(input, depth + 1);
    }
  } else if (tag > OBJECT) throw new RangeError(`Unknown value tag ${tag}.`);
}

function skipString(input: ByteReader): void {
  for (let left = input.count(); left > 0; left--) input.varint();
}

function checkDepth(depth: number): void {
  if (depth > MAX_WRAPPED_DEPTH) throw new RangeError(`A value nests over ${MAX_WRAPPED_DEPTH} levels.`);
}
