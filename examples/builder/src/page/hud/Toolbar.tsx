import type { RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { BUILDINGS, isKind, type Kind } from "../../rules/catalog.js";
import { costOf } from "../../rules/sites.js";
import { BUILDING_ART, drawMotion } from "../map/buildingArt.js";
import { Painter } from "../map/painter.js";
import type { Tool } from "../preview.js";
import { settlerOf } from "../settlers.js";
import { Coins } from "./Coins.js";

const TOOLS = [
  {
    tool: "look",
    code: "Escape",
    key: "Esc",
    name: "Look",
    hint: "Drag to travel. Pick a cell to see whose it is.",
  },
  { tool: "claim", code: "Digit0", key: "0", name: "Claim", hint: "Buy land before your neighbours do." },
  ...Object.entries(BUILDINGS).map(([kind, { name, hint }], index) => {
    return { tool: kind as Kind, code: `Digit${index + 1}`, key: `${index + 1}`, name, hint };
  }),
] as const;

interface ToolbarProps {
  readonly tool: Tool;
  readonly player: RuntimePlayerRow;
  readonly purse: number;
  readonly onChoose: (tool: Tool) => void;
}

export function Toolbar({ tool: chosen, player, purse, onChoose }: ToolbarProps): ReactNode {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    const entry = TOOLS.find(({ code }) => code === event.code);
    if (entry) onChoose(entry.tool);
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <section className="card toolbar" aria-label="Tools">
      <p className="quiet">{TOOLS.find(({ tool }) => tool === chosen)?.hint}</p>
      <div>
        {TOOLS.map(({ tool, key, name }) => {
          const cost = isKind(tool) ? costOf(player, tool) : 0;
          return (
            <button
              key={tool}
              type="button"
              aria-pressed={tool === chosen}
              data-dear={cost > purse}
              onClick={() => onChoose(tool)}
            >
              <kbd>{key}</kbd>
              <ToolIcon tool={tool} color={settlerOf(player.userId).color} />
              {name}
              {cost > 0 && <Coins amount={cost} />}
            </button>
          );
        })}
      </div>
    </section>
  );
}

const ICON_PX = 112;
/** How far each picture is enlarged to fill its icon. */
const ICON_SCALES: Partial<Record<Tool, number>> = { windmill: 1.4, market: 0.9, lighthouse: 1.1, castle: 0.85 };

function ToolIcon({ tool, color }: { readonly tool: Tool; readonly color: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d") as CanvasRenderingContext2D;
    const scale = ICON_SCALES[tool] ?? 1.7;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, ICON_PX / 2, ICON_PX * 0.74);
    const paint = new Painter(pen);
    if (isKind(tool)) {
      BUILDING_ART[tool](paint, color);
      if (tool === "windmill") drawMotion(paint, tool, 0, 0, 0.6);
      return;
    }
    paint.tile("#9bd06c", -0.45, -0.45, 0.9);
    if (tool === "claim") {
      paint.outline(color, 2, -0.45, -0.45, 0.9);
      paint.line("#4a3a34", 2, [0, 0, 0], [0, 0.9, 0]);
      paint.face(color, [0, 0.9, 0], [0.3, 0.72, -0.3], [0, 0.52, 0]);
    } else {
      paint.line("#4a3a34", 4, [0, 0.55, 0], [0.24, 0.12, -0.24]);
      paint.disc("#4a3a34", [0, 0.55, 0], 12);
      paint.disc("#d5f1f7", [0, 0.55, 0], 9);
    }
  }, [tool, color]);
  return <canvas ref={canvas} width={ICON_PX} height={ICON_PX} />;
}
