import { resolveBindings } from "@jgengine/core/input";
import { codesOf } from "@jgengine/core/internal";
import { type ReactNode, useContext, useEffect, useState } from "react";
import { Styles } from "../hud/skin/Styles.js";
import { watchPad } from "../hud/watchPad.js";
import { SettingsMenu, type SettingsMenuProps } from "./SettingsMenu.js";
import { useSettingsStore } from "./SettingsProvider.js";
import { OfferContext } from "./settingsContext.js";
import { SETTINGS_LABELS } from "./settingsLabels.js";

const CSS = `
.jg-button.jg-settings-button { width: 44px; height: 44px; border-radius: var(--jg-radius); background: var(--jg-panel); box-shadow: 0 4px 16px #0004; }`;

/**
 * A button that opens `SettingsMenu`, as a gamepad's Start does unless an action has it. Put it in a `HudPanel`.
 * @capability Let players change graphics, volume and keys
 */
export function SettingsButton(props: Omit<SettingsMenuProps, "onClose">): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { input } = useContext(OfferContext);
  const store = useSettingsStore();
  useEffect(() => {
    if (isOpen) return;
    return watchPad((code) => {
      if (code !== "PadStart") return;
      const bindings = Object.values(resolveBindings(input ?? {}, store.get().bindings));
      if (!bindings.flatMap(codesOf).includes(code)) setOpen(true);
    });
  }, [isOpen, input, store]);
  return (
    <>
      <Styles name="settings-button" css={CSS} />
      <button
        type="button"
        className="jg-button jg-icon jg-settings-button"
        aria-label={props.labels?.title ?? SETTINGS_LABELS.title}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M3 7h9m6 0h3M3 17h3m6 0h9" />
          <circle cx="15" cy="7" r="3" />
          <circle cx="9" cy="17" r="3" />
        </svg>
      </button>
      {isOpen && <SettingsMenu {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
