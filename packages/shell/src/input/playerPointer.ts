import type { PlayableWorld } from "@jgengine/core";
import type { PointerState } from "@jgengine/core/input";
import { MAX_POINTED_ID_LENGTH } from "@jgengine/core/internal";
import { Listeners } from "@jgengine/react/internal";
import type { PointerConfig } from "./controlsConfig.js";
import type { Picker, PointerHit } from "./createPicker.js";
import { isTouch } from "./lastDevice.js";

/** A press that strays further is a drag, and no click. */
const CLICK_PIXELS = 6;
const MIDDLE = { x: 0, y: 0 };

/** A place in the window. */
type Place = Pick<MouseEvent, "clientX" | "clientY">;

interface PointerOptions {
  readonly config: PointerConfig;
  /** Where clicks run their commands. A spectator has none. */
  readonly world: PlayableWorld | undefined;
  /** Whether it points through the middle of the screen, as a captured mouse does. */
  isCentered(): boolean;
  isInMenu(): boolean;
}

/** Where the player points in the scene, what is there, and their clicks. */
export class PlayerPointer {
  /** Set by the view. */
  picker: Picker | undefined;
  /** What was under it in the last frame, while anything needs to know. */
  hit: PointerHit | null = null;
  readonly frames = new Listeners();
  readonly clicks = new Listeners<[hit: PointerHit, button: number]>();
  private element: HTMLElement | undefined;
  private place: PointerState | null = null;
  private isOver = false;

  constructor(private readonly options: PointerOptions) {}

  pick(): PointerHit | null {
    const place = this.options.isCentered() ? MIDDLE : this.isOver && this.place;
    return place && this.picker && !this.options.isInMenu() ? this.picker(place.x, place.y) : null;
  }

  /** Picks for this frame, and gives the input frame's `pointer`. */
  update(): PointerState | null {
    const { config, isCentered } = this.options;
    this.hit = config.send === "hit" || !this.frames.isEmpty ? this.pick() : null;
    this.frames.tell();
    if (config.send === "nothing") return null;
    const place = isCentered() ? MIDDLE : this.place;
    if (!place || config.send !== "hit" || !this.hit) return place;
    const { point, entity, object } = this.hit;
    // To the millimetre, so that a camera that has all but settled sends nothing new.
    const [x, y, z] = point.map((metres) => Math.round(1000 * metres) / 1000);
    const fits = (entity ?? object ?? "").length <= MAX_POINTED_ID_LENGTH;
    return { ...place, ...(fits && this.hit), point: [x, y, z] };
  }

  moveTo({ clientX, clientY }: Place): void {
    const { left = 0, top = 0, width = 0, height = 0 } = this.element?.getBoundingClientRect() ?? {};
    if (width === 0 || height === 0) return;
    this.place = { x: (2 * (clientX - left)) / width - 1, y: (2 * (clientY - top)) / height - 1 };
    this.isOver = true;
  }

  /** A finger clicks where it is, even where a mouse would point through the middle. */
  tap(at: Place): void {
    this.moveTo(at);
    if (this.place && !this.options.isInMenu()) this.click(this.picker?.(this.place.x, this.place.y), 0);
  }

  /** Follows the mouse over an element until `signal` aborts. A press counts while `counts` says so. */
  listen(element: HTMLElement, counts: () => boolean, signal: AbortSignal): void {
    this.element = element;
    let press: MouseEvent | undefined;
    const move = (event: PointerEvent): void => {
      if (isTouch(event)) return;
      this.moveTo(event);
      const strayed = press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (strayed && strayed > CLICK_PIXELS) press = undefined;
    };
    const start = (event: MouseEvent): void => {
      this.moveTo(event);
      press = counts() ? event : undefined;
    };
    const end = ({ button }: MouseEvent): void => {
      if (press?.button === button && this.isWanted(button)) this.click(this.pick(), button);
      press = undefined;
    };
    const leave = (event: PointerEvent): void => {
      if (!isTouch(event)) this.isOver = false;
    };
    element.addEventListener("pointermove", move, { signal });
    element.addEventListener("pointerleave", leave, { signal });
    element.addEventListener("mousedown", start, { signal });
    element.addEventListener("mouseup", end, { signal });
  }

  private commandOf(button: number): string | undefined {
    const { click, rightClick } = this.options.config;
    return [click, undefined, rightClick][button];
  }

  private isWanted(button: number): boolean {
    return !this.clicks.isEmpty || this.commandOf(button) !== undefined;
  }

  private click(hit: PointerHit | null | undefined, button: number): void {
    if (!hit) return;
    this.clicks.tell(hit, button);
    const command = this.commandOf(button);
    if (command === undefined) return;
    void this.options.world?.run(command, hit).then((outcome) => {
      if (outcome.ok || !["unknown-command", "invalid-input"].includes(outcome.reason)) return;
      console.error(`controls.pointer could not run "${command}": ${outcome.detail ?? outcome.reason}`);
    });
  }
}
