import { Listeners } from "@jgengine/react/internal";
import type { ReactNode } from "react";
import { Box3, Group, Matrix4, Vector3 } from "three";
import { CopyDrawer } from "./copyDrawer.js";
import type { DrawerOptions } from "./createDrawer.js";
import type { Drawer } from "./drawer.js";

/** What `renderEntity` or `renderObject` gave for one thing. */
export interface Content {
  /** React fills it, and the layer poses it. */
  readonly holder: Group;
  readonly node: ReactNode;
  fail(error: unknown): void;
}

/** Content may load or grow with no word to us, so it is measured again this often. */
const MEASURE_SECONDS = 0.5;

/** The custom content of a scene, which layers write and `CustomContent` renders. Poses do not pass through it. */
export class ContentStore {
  private readonly contents = new Map<Group, Content>();
  private readonly listeners = new Listeners();
  private listed: readonly Content[] | undefined;

  readonly subscribe = this.listeners.add;

  readonly list = (): readonly Content[] => {
    this.listed ??= [...this.contents.values()];
    return this.listed;
  };

  /** Draws one kind's content. Its bounds are those of the largest that has been mounted. */
  createDrawer(options: Pick<DrawerOptions, "kind"> & { fail(error: unknown): void }): Drawer {
    const bounds = new Box3(new Vector3(), new Vector3());
    return new CopyDrawer(bounds, (instance) => {
      const holder = Object.assign(new Group(), { name: options.kind });
      let untilMeasure = 0;
      return {
        object: holder,
        update: ({ seconds }) => {
          untilMeasure -= seconds;
          if (untilMeasure <= 0 && holder.children.length > 0) {
            bounds.union(localBounds(holder));
            untilMeasure = MEASURE_SECONDS;
          }
          if (this.contents.get(holder)?.node === instance.content) return;
          this.contents.set(holder, { holder, node: instance.content, fail: options.fail });
          this.announce();
        },
        dispose: () => {
          this.contents.delete(holder);
          this.announce();
        },
      };
    });
  }

  /** Listeners hear once of all that a frame changes, so that the list is built once. */
  private announce(): void {
    if (!this.listed) return;
    this.listed = undefined;
    queueMicrotask(() => this.listeners.tell());
  }
}

function localBounds(holder: Group): Box3 {
  const { matrix } = holder;
  holder.matrix = new Matrix4();
  holder.updateMatrixWorld(true);
  const bounds = new Box3().setFromObject(holder);
  holder.matrix = matrix;
  holder.updateMatrixWorld(true);
  return bounds;
}
