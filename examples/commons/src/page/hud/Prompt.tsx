import { useAction, useActionPrompt, useInputDevice } from "@jgengine/shell";
import type { ReactNode } from "react";

/** What to press for an action, as the player has bound it. A finger presses the thing itself. */
export function Key({ action }: { readonly action: string }): ReactNode {
  const prompt = useActionPrompt(action);
  return useInputDevice().device !== "touch" && prompt && <kbd>{prompt.glyph}</kbd>;
}

interface PromptProps {
  readonly action: string;
  /** Without one it is not offered, but its key still answers. */
  readonly label: string | undefined;
  readonly onPress: () => void;
}

/** Answers an action, and offers it as a button. */
export function Prompt({ action, label, onPress }: PromptProps): ReactNode {
  useAction(action, onPress);
  return (
    label && (
      <button type="button" className="jg-button prompt" onClick={onPress}>
        <Key action={action} /> {label}
      </button>
    )
  );
}
