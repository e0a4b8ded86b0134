import { Vector3 } from "three";
import type { Instance } from "../render/instanceLayer.js";
import type { Frame } from "../render/layer.js";

/** Metres between the top of a model and its labels. */
const GAP = 0.25;

const point = new Vector3();

export function addDiv(parent: HTMLElement, className: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement("div"), { className }));
}

/** The height in the world of an instance's labels. */
export function topOf<T>({ pose, batch, size }: Instance<T>): number {
  return pose[1] + batch.height * size + GAP;
}

/** Stands an element on a point of the world, or hides it if that is out of view. `more` is added to its transform. */
export function pinLabel(label: HTMLElement, frame: Frame, x: number, y: number, z: number, more = ""): void {
  point.set(x, y, z).project(frame.camera);
  const isHidden = !(Math.abs(point.x) < 1.2 && Math.abs(point.y) < 1.2 && Math.abs(point.z) < 1);
  if (label.hidden !== isHidden) label.hidden = isHidden;
  if (isHidden) return;
  const left = ((1 + point.x) / 2) * frame.size.width;
  const top = ((1 - point.y) / 2) * frame.size.height;
  label.style.transform = `translate(${left.toFixed(1)}px, ${top.toFixed(1)}px) translate(-50%, -100%) ${more}`;
}

/** Which things of a layer have a label, and what it shows. */
export interface LabelOptions<T, V> {
  readonly layer: { readonly instances: readonly Instance<T>[] };
  readonly container: HTMLElement;
  readonly className: string;
  /** The nearest `max` within `range` metres of the focus that have a value are labelled. */
  readonly range: number;
  readonly max: number;
  readonly valueOf: (instance: Instance<T>) => V | null;
  readonly show: (label: HTMLElement, value: V) => void;
  /** Gives a value that changes whenever a label may have. */
  readonly versionOf: () => unknown;
}

/** Labels are chosen again when the focus has moved this many metres in a world that stands still. */
const RECHOOSE_DISTANCE = 2;

/** Keeps a bounded number of HTML labels over the things of a layer. It must be updated after that layer. */
export function createLabels<T, V>(options: LabelOptions<T, V>): { update(frame: Frame): void; dispose(): void } {
  const { layer, container, className, range, max, valueOf: labelOf, show, versionOf } = options;
  const labels = new Map<Instance<T>, HTMLElement>();
  const chosenAt = new Vector3(Infinity, 0, 0);
  let version: unknown;

  function choose(focus: Vector3): void {
    const near: [number, Instance<T>][] = [];
    for (const instance of layer.instances) {
      const squared = point.fromArray(instance.pose).distanceToSquared(focus);
      if (squared <= range * range) near.push([squared, instance]);
    }
    if (near.length > max) near.sort((a, b) => a[0] - b[0]);
    const stale = new Map(labels);
    let count = 0;
    for (const [, instance] of near) {
      if (count === max) break;
      const value = labelOf(instance);
      if (value === null) continue;
      const label = labels.get(instance) ?? addDiv(container, className);
      show(label, value);
      labels.set(instance, label);
      stale.delete(instance);
      count++;
    }
    for (const [instance, label] of stale) {
      label.remove();
      labels.delete(instance);
    }
    chosenAt.copy(focus);
  }

  return {
    update(frame) {
      if (max === 0) return;
      if (version !== versionOf() || chosenAt.distanceTo(frame.focus) > RECHOOSE_DISTANCE) choose(frame.focus);
      version = versionOf();
      for (const [instance, label] of labels)
        pinLabel(label, frame, instance.pose[0], topOf(instance), instance.pose[2]);
    },
    dispose() {
      for (const label of labels.values()) label.remove();
    },
  };
}
