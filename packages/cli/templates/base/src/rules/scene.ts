import { defineScene } from "@jgengine/core/scene";
import document from "../scene.json" with { type: "json" };

/** What stands where. An edit of `src/scene.json` reaches saved worlds too, as only changes to its objects are saved. */
export const scene = defineScene(document);
