import type { ModelAssetRef } from "@jgengine/core";
import { modelPicture } from "@jgengine/shell/internal";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Icon } from "../Icon.js";
import { type ListedAsset, partsOf } from "./listAssets.js";

const pictures = new Map<unknown, Promise<string | null>>();

async function pictureOf(url: string, parts: ModelAssetRef["parts"]): Promise<string | null> {
  const picture = pictures.get(parts ?? url) ?? modelPicture({ url, parts: parts ?? partsOf(url) });
  pictures.set(parts ?? url, picture);
  return picture;
}

/** A picture of a model, which is drawn once it comes into view. An icon stands in until then, or if it cannot be. */
export function Thumbnail({ model }: Pick<ListedAsset, "model">): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const [picture, setPicture] = useState<string | null>(null);
  const { url, parts } = model ?? {};
  useEffect(() => {
    if (url === undefined || !frame.current) return undefined;
    const observer = new IntersectionObserver((seen) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      pictureOf(url, parts).then(setPicture, () => setPicture(null));
    });
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [url, parts]);
  return <i ref={frame}>{picture ? <img src={picture} alt="" draggable={false} /> : <Icon name="objects" />}</i>;
}
