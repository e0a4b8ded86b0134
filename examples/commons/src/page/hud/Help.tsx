import { HudPanel } from "@jgengine/react";
import { useInputDevice } from "@jgengine/shell";
import type { ReactNode } from "react";
import { Key } from "./Prompt.js";

const LINES = {
  Walk: ["moveForward", "moveLeft", "moveBack", "moveRight"],
  Run: ["sprint"],
  Jump: ["jump"],
  "Gather or build": ["work"],
  "Take down": ["takeDown"],
};

export function Help(): ReactNode {
  const { device } = useInputDevice();
  if (device === "touch") return null;
  return (
    <HudPanel id="help" label="Controls" anchor="bottom-left" className="help">
      {Object.entries(LINES).map(([meaning, actions]) => (
        <p key={meaning}>
          <span>{meaning}</span>
          {actions.map((action) => (
            <Key key={action} action={action} />
          ))}
        </p>
      ))}
      {device === "keyboard" && <small>Drag to look around</small>}
    </HudPanel>
  );
}
