const UNITS_PER_CALL = 4096;

/** Reads what a `ByteWriter` wrote. Reading past the end throws, so damaged input cannot make it loop or over-allocate. */
export class ByteReader {
  private at = 0;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get remaining(): number {
    return this.bytes.length - this.at;
  }

  u8(): number {
    this.need(1);
    return this.bytes[this.at++];
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.u8();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw new RangeError(`The integer before byte ${this.at} is longer than five bytes.`);
  }

  zigzag(): number {
    const value = this.varint();
    return (value >>> 1) ^ -(value & 1);
  }

  /** The length of a list whose items take at least a byte each. */
  count(): number {
    const count = this.varint();
    this.need(count);
    return count;
  }

  f64(): number {
    this.need(8);
    this.at += 8;
    return this.view.getFloat64(this.at - 8, true);
  }

  string(): string {
    let text = "";
    for (let left = this.count(); left > 0; left -= UNITS_PER_CALL) {
      const units: number[] = [];
      for (let i = Math.min(left, UNITS_PER_CALL); i > 0; i--) units.push(this.varint());
      text += String.fromCharCode(...units);
    }
    return text;
  }

  private need(count: number): void {
    if (count > this.remaining) throw new RangeError(`The data ends early, at byte ${this.bytes.length}.`);
  }
}
