import { cartridge } from "@jgengine/shell/cartridge";
import { GameHost } from "@jgengine/shell/gameKit";
import { createRoot } from "react-dom/client";
import { config } from "../game/game.config.js";

// For tuning: `?speed=4` runs the clock faster, and `?seconds=30` shortens the night.
const query = new URLSearchParams(location.search);
const seconds = Number(query.get("seconds"));
const game = cartridge({
  ...config,
  time: { speed: Number(query.get("speed")) || 1 },
  // An upright phone shows little to the sides, so it starts further off.
  camera: innerWidth < innerHeight ? { rig: "topDown", distance: 36, tilt: 1 } : config.camera,
  rules: seconds > 0 ? { win: { kind: "survive", seconds } } : config.rules,
});

createRoot(document.getElementById("game") as HTMLElement).render(<GameHost playable={game} />);
