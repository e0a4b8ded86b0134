import type { SaveBackend } from "./saveBackend.js";

/** The texts of one key's slots on a backend, and an index of their names, since a backend cannot list its keys. */
export class SlotTexts {
  constructor(
    private readonly backend: SaveBackend,
    private readonly key: string,
  ) {}

  read(slot: string): Promise<string | null> {
    return this.backend.read(this.keyOf(slot));
  }

  async write(slot: string, text: string): Promise<void> {
    // The index comes first, because a name without a save is harmless, and a save without a name is hard to find.
    const listed = await this.readIndex();
    if (!listed.includes(slot)) await this.backend.write(this.keyOf(), JSON.stringify([...listed, slot]));
    await this.backend.write(this.keyOf(slot), text);
  }

  async remove(slot: string): Promise<void> {
    await this.backend.remove(this.keyOf(slot));
    const others = (await this.readIndex()).filter((name) => name !== slot);
    await (others.length > 0
      ? this.backend.write(this.keyOf(), JSON.stringify(others))
      : this.backend.remove(this.keyOf()));
  }

  async names(): Promise<string[]> {
    const listed = await this.readIndex();
    const texts = await Promise.all(listed.map((slot) => this.read(slot)));
    return listed.filter((_, index) => texts[index] !== null).sort();
  }

  /** A damaged index counts as empty. It holds no save, and each slot lists itself again when it is next written. */
  private async readIndex(): Promise<string[]> {
    const text = await this.backend.read(this.keyOf());
    try {
      return (JSON.parse(text ?? "[]") as unknown[]).filter((name) => typeof name === "string");
    } catch {
      return [];
    }
  }

  private keyOf(...slot: string[]): string {
    return `jgengine:${JSON.stringify([this.key, ...slot])}`;
  }
}
