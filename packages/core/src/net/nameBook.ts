import type { ByteReader } from "../codec/byteReader.js";
import type { ByteWriter } from "../codec/byteWriter.js";

/** How many names a world's clients are taught. Others are spelled out each time. */
export const MAX_NAMES = 1024;
const MAX_NAME_LENGTH = 64;

/** Numbers for the names that recur on the wire: kinds, stats and tables. Every client learns every name. */
export class NameBook {
  readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();

  write(out: ByteWriter, name: string): void {
    let number = this.numbers.get(name);
    if (number === undefined && this.names.length < MAX_NAMES && name.length <= MAX_NAME_LENGTH) {
      number = this.names.push(name);
      this.numbers.set(name, number);
    }
    if (number === undefined) spellName(out, name);
    else out.varint(number);
  }
}

/** Writes a name without teaching it to anyone, as private data must be. */
export function spellName(out: ByteWriter, name: string): void {
  out.varint(0);
  out.string(name);
}

/** Reads a name, given those that were taught so far. */
export function readName(input: ByteReader, names: readonly string[]): string {
  const number = input.varint();
  if (number > names.length) throw new RangeError(`Name ${number} was never sent.`);
  return number === 0 ? input.string() : names[number - 1];
}
