import type { EditorTool } from "../editorStore.js";
import { pathTool } from "./pathTool.js";
import { placeTool } from "./placeTool.js";
import { pointTool } from "./pointTool.js";
import { selectTool } from "./selectTool.js";
import { terrainTool } from "./terrainTool.js";
import type { Stage, Tool } from "./tool.js";
import { volumeTool } from "./volumeTool.js";

const SELECTING = "Click or box to select. Shift adds.";

/** The tools, in the order of their keys from 1. */
export const TOOLS: Readonly<Record<EditorTool, { label: string; hint: string; create(stage: Stage): Tool }>> = {
  move: {
    label: "Move",
    hint: `${SELECTING} Drag to move.`,
    create: (stage) => selectTool(stage, "move"),
  },
  rotate: { label: "Rotate", hint: `${SELECTING} Drag the ring.`, create: (stage) => selectTool(stage, "rotate") },
  scale: { label: "Scale", hint: `${SELECTING} Drag a handle.`, create: (stage) => selectTool(stage, "scale") },
  place: { label: "Place", hint: "Click to place the chosen asset. R turns it.", create: placeTool },
  terrain: { label: "Terrain", hint: "Drag to sculpt. Shift does the opposite. [ and ] resize.", create: terrainTool },
  path: {
    label: "Path",
    hint: "Click each point. Enter finishes, and a click on the first point closes it.",
    create: pathTool,
  },
  volume: { label: "Volume", hint: "Drag out a volume.", create: volumeTool },
  marker: { label: "Marker", hint: "Click to add a marker.", create: (stage) => pointTool(stage, "markers") },
  light: { label: "Light", hint: "Click to hang a light.", create: (stage) => pointTool(stage, "lights") },
};

export const TOOL_NAMES = Object.keys(TOOLS) as EditorTool[];
