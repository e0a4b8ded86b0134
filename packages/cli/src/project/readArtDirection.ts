import { existsSync, readFileSync } from "node:fs";
import { decodeText } from "../readText.js";

/** Where a game says how it should look. */
export const ART_DIRECTION_FILE = "src/art-direction.md";

/** How much of its art direction a game has written. */
export interface ArtDirection {
  readonly status: "missing" | "blank" | "partial" | "written";
  readonly emptySections: readonly string[];
}

/** Reads the working folder's. The template has only headings and comments, so anything else is the author's. */
export function readArtDirection(): ArtDirection {
  if (!existsSync(ART_DIRECTION_FILE)) return { status: "missing", emptySections: [] };
  const text = decodeText(readFileSync(ART_DIRECTION_FILE)).replace(/<!--.*?-->/gs, "");
  const hasText = (part: string): boolean => part.replace(/^#+ .*/gm, "").trim() !== "";
  const sections = text.split(/^(?=## )/m).filter((section) => section.startsWith("## "));
  const emptySections = sections
    .filter((section) => !hasText(section))
    .map((section) => section.slice(3).split("\n")[0].trim());
  if (!hasText(text)) return { status: "blank", emptySections };
  return { status: emptySections.length > 0 ? "partial" : "written", emptySections };
}
