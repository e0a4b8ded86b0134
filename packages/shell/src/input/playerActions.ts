import type { ActionCodesMap } from "@jgengine/core";
import {
  type ActionTracker,
  createActionContextStack,
  createActionTracker,
  resolveBindings,
} from "@jgengine/core/input";
import { codesOf } from "@jgengine/core/internal";
import type { SettingsStore } from "@jgengine/core/settings";
import { Listeners } from "@jgengine/react/internal";

/** The bindings in force, which follow the player's settings, the contexts and dialogs, and the actions that they give. */
export class PlayerActions {
  readonly contexts = createActionContextStack();
  readonly tracker: ActionTracker;
  /** Of a change to the bindings, or to what is held. */
  readonly changes = new Listeners();
  readonly presses = new Listeners<[action: string]>();
  /** The game's, as the player has them. */
  own: ActionCodesMap = {};
  active: ActionCodesMap = {};
  /** Every code of `active`. */
  bound: readonly string[] = [];
  /** Whether a menu or a modal dialog is open, so that nothing looks around or clicks on the scene. */
  isInMenu = false;
  private isModal = false;

  constructor(
    private readonly game: ActionCodesMap,
    private readonly settings: SettingsStore,
  ) {
    this.tracker = createActionTracker({}, (_, pressed) => {
      this.changes.tell();
      for (const action of pressed) this.presses.tell(action);
    });
    this.contexts.subscribe(() => this.rebind());
    this.rebind();
  }

  /** Follows the settings until `signal` aborts. */
  listen(signal: AbortSignal): void {
    let { bindings } = this.settings.get();
    const stop = this.settings.subscribe((settings) => {
      if (settings.bindings !== bindings) this.rebind();
      bindings = settings.bindings;
    });
    signal.addEventListener("abort", stop);
    this.rebind();
  }

  /** No event tells of every way in which a dialog opens, so this is asked in each frame and before each key. */
  lookForDialog(): void {
    const dialogs = document.querySelectorAll("dialog:modal, [aria-modal=true]");
    const isModal = [...dialogs].some((dialog) => dialog.getClientRects().length > 0);
    if (isModal === this.isModal) return;
    this.isModal = isModal;
    this.rebind();
  }

  /** Whether a code gets past every context and dialog. */
  reachesGame(code: string): boolean {
    this.lookForDialog();
    return !this.isModal && codesOf(this.contexts.active({ "": [code] })[""] ?? []).length > 0;
  }

  private rebind(): void {
    this.own = resolveBindings(this.game, this.settings.get().bindings);
    this.active = this.contexts.active(this.isModal ? {} : this.own);
    this.bound = Object.values(this.active).flatMap(codesOf);
    this.isInMenu = this.isModal || this.contexts.snapshot().contexts.some(({ menu }) => menu);
    this.tracker.rebind(this.active);
    this.changes.tell();
  }
}
