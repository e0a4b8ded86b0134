import { useActionPrompt, useInputDevice } from "@jgengine/shell";
import type { ReactNode } from "react";
import { isSpectator } from "../connection.js";

const MOVES = ["moveForward", "moveLeft", "moveBack", "moveRight"];
const KEYS: Readonly<Record<string, readonly string[]>> = isSpectator
  ? { fly: MOVES, rise: ["jump"] }
  : { move: MOVES, jump: ["jump"], dash: ["dash"], fire: ["fire"] };

/** Clicks go through it to the scene, which takes the mouse. */
export function Menu(): ReactNode {
  const isTouch = useInputDevice().device === "touch";
  return (
    <div className="panel menu">
      <h1>Arena</h1>
      <p>
        {isTouch ? "Tap" : "Click"} to {isSpectator ? "look around" : "play"}
      </p>
      {isTouch ? <small>Move with the left thumb, and aim with the right.</small> : <Keys />}
      {!isSpectator && <small>Aim for the head. The blue pads throw you up to the double damage.</small>}
    </div>
  );
}

function Keys(): ReactNode {
  return (
    <small>
      {Object.entries(KEYS).map(([meaning, actions]) => (
        <span key={meaning}>
          {actions.map((action) => (
            <Key key={action} action={action} />
          ))}{" "}
          {meaning}
        </span>
      ))}
      <span>
        <kbd>Esc</kbd> menu
      </span>
    </small>
  );
}

function Key({ action }: { readonly action: string }): ReactNode {
  const prompt = useActionPrompt(action);
  return prompt && <kbd>{prompt.label}</kbd>;
}
