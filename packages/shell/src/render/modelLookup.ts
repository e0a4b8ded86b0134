import type { AssetCatalog } from "@jgengine/core";
import { getOwn, messageOf } from "@jgengine/core/internal";
import type { ReactNode } from "react";
import { Color } from "three";
import type { PlayableGame } from "../defineGame.js";
import { checkModel } from "../models/checkModel.js";
import type { DrawerOptions } from "../models/createDrawer.js";
import type { Drawer } from "../models/drawer.js";
import { warnOnce } from "../models/warnOnce.js";
import { hashText } from "./hashText.js";
import type { AnyModel, Model, ModelMap } from "./model.js";

type Fallback = Parameters<DrawerOptions["noteFallback"]>[0];

/** How one thing is drawn. */
export interface Look {
  /** Things of one kind with equal keys share a batch. It is empty for a model that the whole kind has. */
  readonly key: string;
  readonly model: AnyModel;
  /** Is drawn in place of the model. */
  readonly content?: ReactNode;
  /** Makes what draws it in place of the model, whose tint it keeps. */
  readonly drawer?: (options: DrawerOptions) => Promise<Drawer>;
  readonly fallback?: Fallback;
}

/** Stands where a model failed. */
export const PLACEHOLDER: Model = { parts: [{ shape: "box", size: [0.8, 1, 0.8], color: "#f0f", glow: true }] };

/** Finds the models of entities or of objects: in the game's map, else in its assets, else the `standIn`. */
export function modelLookup<T>(
  name: string,
  models: ModelMap<T>,
  assets: AssetCatalog | undefined,
  standIn: (kind: string) => Model,
): (kind: string, item: T) => Look {
  const fixed = new Map<string, Look>();
  return (kind, item) => {
    const entry = getOwn(models, kind) ?? (isModelId(assets, kind) ? kind : undefined);
    if (typeof entry === "function") {
      try {
        const model = checkModel(`${name}.${kind}()`, entry(item), assets);
        return { key: JSON.stringify({ ...model, tint: undefined }), model };
      } catch (error) {
        return failedLook(`${name}.${kind}`, error);
      }
    }
    const look: Look =
      fixed.get(kind) ??
      (entry === undefined
        ? { key: "", model: standIn(kind), fallback: { cause: "noModel" } }
        : { key: "", model: checkModel(`${name}.${kind}`, entry, assets) });
    fixed.set(kind, look);
    return look;
  };
}

function isModelId(assets: AssetCatalog | undefined, id: string): boolean {
  const asset = assets?.resolve(id);
  return asset ? (asset.kind ?? "model") === "model" : false;
}

/** Asks `render` first, and `lookOf` for what that gives nothing. */
export function contentLookup<T>(
  name: string,
  render: ((item: T) => ReactNode) | undefined,
  lookOf: (kind: string, item: T) => Look,
): (kind: string, item: T) => Look {
  if (!render) return lookOf;
  return (kind, item) => {
    let content: ReactNode;
    try {
      content = render(item);
    } catch (error) {
      return failedLook(`${name} for ${kind}`, error);
    }
    return content ? { key: "content", model: PLACEHOLDER, content } : lookOf(kind, item);
  };
}

/** Reports game code that threw while something was drawn. */
export function renderFailure(source: string, error: unknown): Fallback {
  warnOnce(`${source} failed`, error);
  return { cause: "renderError", message: messageOf(error) };
}

function failedLook(source: string, error: unknown): Look {
  return { key: "failed", model: PLACEHOLDER, fallback: renderFailure(source, error) };
}

/** A figure 0.7 m wide and 1.8 m tall, as a walker is, with a visor on its front. */
export function figureOf(kind: string): Model {
  const color = colorOf(kind);
  return {
    parts: [
      { shape: "cylinder", size: [0.7, 1.2, 0.7], color },
      { shape: "sphere", size: [0.6, 0.6, 0.6], position: [0, 1.5, 0], color },
      { shape: "box", size: [0.36, 0.12, 0.2], position: [0, 1.54, 0.22], color: "#223" },
    ],
  };
}

/** An object kind's collider. */
export function boxOf({ game }: PlayableGame, kind: string): Model {
  const size = game.content.objectById?.(kind)?.size ?? [1, 1, 1];
  return { parts: [{ shape: "box", size, color: colorOf(kind) }] };
}

function colorOf(kind: string): string {
  return `#${new Color().setHSL(hashText(kind), 0.6, 0.4).getHexString()}`;
}
