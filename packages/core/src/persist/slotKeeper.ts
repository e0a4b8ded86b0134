import { checkChoice, checkNumber, checkString } from "../base/checkOptions.js";
import { createConsoleReporter, type ErrorReporter, messageOf } from "../base/errors.js";
import { KeyedQueue } from "../base/keyedQueue.js";
import { platformTimers } from "../base/platformDefaults.js";
import { type Outcome, type Refusal, refuse } from "../base/result.js";
import { MAX_DELAY_MS } from "../base/scheduler.js";
import type { SaveBackend } from "./saveBackend.js";
import type { SaveSlots, SaveSlotsOptions, SaveStatus } from "./saveSlots.js";
import { readSaveText, writeSaveText } from "./saveText.js";
import { SlotTexts } from "./slotTexts.js";

/** The failures after which an autosave tries again. */
const MAY_PASS = ["quota-exceeded", "storage-failed"];

/** What is saved. */
export interface SaveSubject<T> {
  capture(): T;
  /** Takes loaded data, all or nothing. */
  apply(data: T): void;
}

/** By backend and key. Keepers take turns, so that one which opens a save sees the last write of one that closed it. */
const QUEUES = new WeakMap<SaveBackend, KeyedQueue>();

/** Saves a subject in slots. Its owner calls `changed` whenever the subject changes. */
export class SlotKeeper<T> {
  private readonly texts: SlotTexts;
  private readonly version: number;
  private readonly autosaveMs: number;
  private readonly report: ErrorReporter;
  private readonly listeners = new Set<() => void>();
  private readonly key: string;
  private slot: string;
  /** The slot's text as it was last read or written here, and why it could not be loaded, if it could not. */
  private known: { readonly text: string; readonly refusal?: Refusal } | undefined;
  /** The last load could not read the slot, so what is in play is not what the player asked for. */
  private unread = false;
  private autosaves: boolean;
  private dirty = false;
  private cancelAutosave: (() => void) | undefined;
  private status: SaveStatus = "idle";
  private failure: Refusal | null = null;

  readonly api: SaveSlots = {
    load: () => this.enqueue(() => this.load()),
    save: () => this.enqueue(() => this.save(true)),
    flush: () => this.enqueue(() => this.flush()),
    clear: () => this.enqueue(() => this.clear()),
    slot: () => this.slot,
    switchSlot: (slot) => {
      checkString("A slot's name", slot);
      return this.enqueue(() => this.switchSlot(slot));
    },
    slots: () => this.enqueue(async () => ({ ok: true, slots: await this.texts.names() })),
    status: () => this.status,
    failure: () => this.failure,
    subscribe: (listener) => {
      const own = (): void => listener();
      this.listeners.add(own);
      return () => void this.listeners.delete(own);
    },
    dispose: () => {
      this.autosaves = false;
      this.cancelAutosave?.();
      return this.api.flush();
    },
  };

  constructor(
    private readonly options: SaveSlotsOptions<T>,
    private readonly subject: SaveSubject<T>,
  ) {
    if (typeof options.backend?.write !== "function")
      throw new TypeError("Saves need a backend, such as localStorageSaveBackend().");
    this.key = checkString("A save's key", options.key ?? "save");
    this.texts = new SlotTexts(options.backend, this.key);
    this.slot = checkString("A slot's name", options.slot ?? "default");
    this.version = checkNumber("A save's version", options.version ?? 1, 0);
    this.autosaveMs = checkNumber("autosaveMs", options.autosaveMs ?? 3000, 0, MAX_DELAY_MS);
    this.autosaves = checkChoice("A save's mode", options.mode ?? "autosave", ["autosave", "manual"]) === "autosave";
    this.report = options.onError ?? createConsoleReporter();
  }

  changed(): void {
    if (!this.autosaves) return;
    this.dirty = true;
    this.cancelAutosave ??= (this.options.scheduler ?? platformTimers).after(this.autosaveMs, () => {
      this.cancelAutosave = undefined;
      void this.api.flush().then((outcome) => {
        if (!outcome.ok && MAY_PASS.includes(outcome.reason)) this.changed();
      });
    });
  }

  notify(): void {
    for (const listener of [...this.listeners]) {
      try {
        listener();
      } catch (error) {
        this.report(error, "a save's subscriber");
      }
    }
  }

  private async load(): Promise<Outcome<{ found: boolean }>> {
    this.setStatus("loading");
    this.unread = true;
    const text = await this.texts.read(this.slot);
    this.unread = false;
    const loaded = text === null ? ({ ok: true } as const) : this.applyText(text);
    this.known = text === null ? undefined : { text, refusal: loaded.ok ? undefined : loaded };
    if (!loaded.ok) return loaded;
    this.setStatus("idle");
    return { ok: true, found: text !== null };
  }

  private applyText(text: string): Outcome {
    const read = readSaveText(text, this.version);
    if (!read.ok) return read;
    const migrate = read.version < this.version ? this.options.migrate : (data: unknown) => data as T;
    if (!migrate) return refuse("migration-failed", `It is from version ${read.version}, and no migrate was given.`);
    try {
      this.subject.apply(migrate(read.data, read.version));
    } catch (error) {
      return refuse("migration-failed", messageOf(error));
    }
    this.dirty = false;
    return { ok: true };
  }

  private async flush(): Promise<Outcome> {
    return this.dirty ? this.save(false) : { ok: true };
  }

  private async save(isDeliberate: boolean): Promise<Outcome> {
    this.setStatus("saving");
    const obstacle = this.obstacleIn(await this.texts.read(this.slot), isDeliberate);
    if (obstacle) return refuse(obstacle.reason, obstacle.detail);
    const text = writeSaveText(this.subject.capture(), this.version);
    const wasDirty = this.dirty;
    this.dirty = false;
    await this.texts.write(this.slot, text).catch((error) => {
      this.dirty ||= wasDirty;
      throw error;
    });
    this.known = { text };
    this.setStatus("saved");
    return { ok: true };
  }

  /** Why the slot's present text must not be replaced. Another tab, or a newer release in one, may have written it. */
  private obstacleIn(text: string | null, isDeliberate: boolean): Refusal | undefined {
    if (text === null) return undefined;
    if (text === this.known?.text) return this.known.refusal;
    const read = readSaveText(text, this.version);
    if (!read.ok) return read;
    if (this.unread)
      return { reason: "not-loaded", detail: "The slot's save could not be read. Load it again, or clear it." };
    const detail = "The slot has a save that is not the one in play. Load it, or save over it.";
    return isDeliberate ? undefined : { reason: "not-loaded", detail };
  }

  private async clear(): Promise<Outcome> {
    await this.texts.remove(this.slot);
    this.known = undefined;
    this.dirty = this.unread = false;
    this.setStatus("idle");
    return { ok: true };
  }

  private async switchSlot(slot: string): Promise<Outcome<{ found: boolean }>> {
    // A slot whose save could not be loaded takes no autosave, and must not hold the player there.
    const flushed = this.known?.refusal ? ({ ok: true } as const) : await this.flush();
    if (!flushed.ok && flushed.reason !== "not-loaded") return flushed;
    this.slot = slot;
    this.known = undefined;
    return this.load();
  }

  private enqueue<TFields>(work: () => Promise<Outcome<TFields>>): Promise<Outcome<TFields>> {
    const queue = QUEUES.get(this.options.backend) ?? new KeyedQueue();
    QUEUES.set(this.options.backend, queue);
    return queue.run(this.key, async () => {
      const outcome = await work().catch(refusalOf);
      if (outcome.ok) return outcome;
      const { reason, detail } = outcome;
      this.setStatus("error", { reason, detail });
      this.report(new Error(`${reason}: ${detail}`), `the save in slot ${JSON.stringify(this.slot)}`);
      return outcome;
    });
  }

  private setStatus(status: SaveStatus, failure: Refusal | null = null): void {
    this.status = status;
    this.failure = failure;
    this.notify();
  }
}

function refusalOf(error: unknown): { ok: false } & Refusal {
  const isFull = (error as { name?: unknown } | null)?.name === "QuotaExceededError";
  return refuse(isFull ? "quota-exceeded" : "storage-failed", messageOf(error));
}
