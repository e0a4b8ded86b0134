/** A growing buffer of little-endian bytes. Hot loops may call `reserve`, then write `bytes`, `view` and `length` directly. */
export class ByteWriter {
  bytes: Uint8Array;
  view: DataView;
  length = 0;

  constructor(capacity = 256) {
    this.bytes = new Uint8Array(capacity);
    this.view = new DataView(this.bytes.buffer);
  }

  /** Makes room for `count` more bytes, which may replace `bytes` and `view`. */
  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.grow(count);
  }

  u8(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  /** An unsigned 32-bit integer, seven bits to a byte, low bits first. */
  varint(value: number): void {
    this.reserve(5);
    const { bytes } = this;
    let at = this.length;
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) bytes[at++] = rest | 0x80;
    bytes[at++] = rest;
    this.length = at;
  }

  /** A varint and then 16 bits. The commonest record on the wire has this form, and mostly fits in a single store. */
  varintAndU16(first: number, second: number): void {
    const at = this.length;
    if (first < 0x4000 && at + 4 <= this.bytes.length) {
      const isShort = first < 0x80;
      const word = isShort ? first | (second << 8) : (first & 0x7f) | 0x80 | ((first >> 7) << 8) | (second << 16);
      this.view.setInt32(at, word, true);
      this.length = at + (isShort ? 3 : 4);
    } else {
      this.varint(first);
      this.u8(second);
      this.u8(second >> 8);
    }
  }

  /** A signed 32-bit integer, as a varint that is short near zero. */
  zigzag(value: number): void {
    this.varint((value << 1) ^ (value >> 31));
  }

  f64(value: number): void {
    this.reserve(8);
    this.view.setFloat64(this.length, value, true);
    this.length += 8;
  }

  /** A length and a varint per UTF-16 unit. Unlike UTF-8, this keeps lone surrogates. */
  string(value: string): void {
    this.varint(value.length);
    this.reserve(value.length * 3);
    for (let i = 0; i < value.length; i++) {
      const unit = value.charCodeAt(i);
      if (unit < 0x80) this.bytes[this.length++] = unit;
      else this.varint(unit);
    }
  }

  private grow(count: number): void {
    const bytes = new Uint8Array(Math.max(this.length + count, this.bytes.length * 2));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}
