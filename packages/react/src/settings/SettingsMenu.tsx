import type { PlayerSettings } from "@jgengine/core/settings";
import { type ReactNode, useContext, useEffect, useState } from "react";
import { HudScopeContext } from "../hud/layout/hudScope.js";
import { Modal } from "../hud/Modal.js";
import { Styles } from "../hud/skin/Styles.js";
import { Bindings } from "./Bindings.js";
import { Choice, Slider, Switch } from "./fields.js";
import { useSettings, useSettingsStore } from "./SettingsProvider.js";
import { OfferContext } from "./settingsContext.js";
import { SETTINGS_LABELS, type SettingsLabels } from "./settingsLabels.js";
import { SETTINGS_STYLES } from "./settingsStyles.js";

/** What `SettingsMenu` takes. */
export interface SettingsMenuProps {
  readonly onClose: () => void;
  readonly labels?: Partial<SettingsLabels>;
  /** More buttons for its foot. */
  readonly children?: ReactNode;
}

type Page = "graphics" | "audio" | "controls";

const SETTINGS_OF: Record<Page, (keyof PlayerSettings)[]> = {
  graphics: ["graphics", "reducedMotion"],
  audio: ["volumes", "muted"],
  controls: ["bindings", "lookSensitivity", "invertY"],
};
const QUALITIES = ["auto", "low", "medium", "high"] as const;

/**
 * A `Modal` of the player's graphics, audio and control settings. Each change takes effect at once, and is kept.
 * @capability Open the settings from my own menu or key
 */
export function SettingsMenu({ onClose, labels, children }: SettingsMenuProps): ReactNode {
  const words = { ...SETTINGS_LABELS, ...labels };
  const { input = {}, buses, hasScene, onOpen } = useContext(OfferContext);
  useEffect(() => onOpen?.(), [onOpen]);
  const layout = useContext(HudScopeContext)?.layout;
  const { set, reset } = useSettingsStore();
  const settings = useSettings((all) => all);
  const [page, setPage] = useState<Page>("graphics");
  const pages: Page[] = ["graphics"];
  if (buses) pages.push("audio");
  if (hasScene || Object.keys(input).length > 0) pages.push("controls");

  const named = <T extends Page | (typeof QUALITIES)[number]>(name: T): [T, string] => [name, words[name]];
  const flag = (name: "reducedMotion" | "muted" | "invertY"): ReactNode => (
    <Switch label={words[name]} value={settings[name]} onChange={(value) => set({ [name]: value })} />
  );

  function editLayout(): void {
    onClose();
    layout?.setEditing(true);
  }

  const fields: Record<Page, ReactNode> = {
    graphics: (
      <>
        {hasScene && (
          <div className="jg-field">
            <span>{words.quality}</span>
            <Choice
              label={words.quality}
              options={QUALITIES.map(named)}
              value={settings.graphics}
              onChange={(graphics) => set({ graphics })}
            />
          </div>
        )}
        {flag("reducedMotion")}
      </>
    ),
    audio: (
      <>
        {[...new Set(["master", ...(buses ?? [])])].map((bus) => (
          <Slider
            key={bus}
            label={words.bus(bus)}
            min={0}
            max={1}
            step={0.05}
            value={Object.hasOwn(settings.volumes, bus) ? settings.volumes[bus] : 1}
            onChange={(volume) => set({ volumes: { [bus]: volume } })}
          />
        ))}
        {flag("muted")}
      </>
    ),
    controls: (
      <>
        {hasScene && (
          <Slider
            label={words.lookSensitivity}
            min={0.1}
            max={5}
            step={0.1}
            value={settings.lookSensitivity}
            onChange={(lookSensitivity) => set({ lookSensitivity })}
          />
        )}
        {hasScene && flag("invertY")}
        <Bindings input={input} words={words} />
      </>
    ),
  };

  return (
    <Modal title={words.title} closeLabel={words.close} onClose={onClose} className="jg-settings">
      <Styles name="settings" css={SETTINGS_STYLES} />
      <div className="jg-settings-tabs">
        {pages.length > 1 && <Choice label={words.page} options={pages.map(named)} value={page} onChange={setPage} />}
      </div>
      <section key={page} className="jg-settings-page" aria-label={words[page]}>
        {fields[page]}
      </section>
      <footer>
        {children}
        {page === "graphics" && layout && !layout.locked && (
          <button type="button" className="jg-button" onClick={editLayout}>
            {words.editLayout}
          </button>
        )}
        <button type="button" className="jg-button" onClick={() => reset(...SETTINGS_OF[page])}>
          {words.reset}
        </button>
      </footer>
    </Modal>
  );
}
