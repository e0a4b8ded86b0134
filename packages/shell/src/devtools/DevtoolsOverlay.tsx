import { devtools } from "@jgengine/core/devtools/devtools";
import { armFallbackSeams } from "@jgengine/core/devtools/fallbackSeams";
import { watchWorld } from "@jgengine/core/devtools/inspect";
import { useGame } from "@jgengine/react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useReducer, useState } from "react";
import { isTyping } from "../input/isGameKey.js";
import { FramePanel } from "./panels/FramePanel.js";
import { LogsPanel } from "./panels/LogsPanel.js";
import { NetworkPanel } from "./panels/NetworkPanel.js";
import type { PanelProps } from "./panels/parts.js";
import { TuningPanel } from "./panels/TuningPanel.js";
import { WorldPanel } from "./panels/WorldPanel.js";
import type { DevtoolsSession } from "./session.js";
import { DEVTOOLS_STYLES } from "./styles.js";

const REFRESH_MS = 250;
const TABS: readonly { readonly name: string; readonly Panel: (props: PanelProps) => ReactNode }[] = [
  { name: "Frame", Panel: FramePanel },
  { name: "Network", Panel: NetworkPanel },
  { name: "Logs", Panel: LogsPanel },
  { name: "World", Panel: WorldPanel },
  { name: "Tuning", Panel: TuningPanel },
];

/** Measures the provider's world for as long as it is mounted, so that a hitch can be looked up after it happened. */
export function DevtoolsOverlay(props: { readonly session: DevtoolsSession; readonly startsOpen: boolean }): ReactNode {
  const { session, startsOpen } = props;
  const world = useGame();
  const [isOpen, setOpen] = useState(startsOpen);
  const [tab, setTab] = useState(0);
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const id = useId();

  useEffect(() => {
    armFallbackSeams();
    const watch = watchWorld(world);
    document.addEventListener("visibilitychange", watch.skipFrame);
    return () => {
      document.removeEventListener("visibilitychange", watch.skipFrame);
      watch.stop();
      for (const history of [devtools.frame, devtools.tick, devtools.latency]) history.clear();
    };
  }, [world]);

  useEffect(() => {
    function toggle(event: globalThis.KeyboardEvent): void {
      if (event.code !== session.key || (event.key.length === 1 && isTyping(event))) return;
      event.preventDefault();
      if (!event.repeat) setOpen((was) => !was);
    }
    window.addEventListener("keydown", toggle, true);
    return () => window.removeEventListener("keydown", toggle, true);
  }, [session]);

  useEffect(() => {
    if (!isOpen) return undefined;
    if (document.pointerLockElement) document.exitPointerLock();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [isOpen]);

  function moveTab(event: KeyboardEvent<HTMLElement>): void {
    const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.stopPropagation();
    const next = (tab + by) % TABS.length;
    setTab(next);
    (event.currentTarget.children[next] as HTMLElement).focus();
  }

  if (!isOpen) return null;
  const { Panel } = TABS[tab];
  return (
    <aside className="jg-devtools" aria-label="Devtools">
      <style>{DEVTOOLS_STYLES}</style>
      <header>
        <div role="tablist" aria-label="Devtools" onKeyDown={moveTab}>
          {TABS.map(({ name }, index) => (
            <button
              key={name}
              type="button"
              role="tab"
              id={`${id}${index}`}
              aria-selected={index === tab}
              tabIndex={index === tab ? 0 : -1}
              onClick={() => setTab(index)}
            >
              {name}
            </button>
          ))}
        </div>
        <button
          type="button"
          aria-label="Close devtools"
          title={`Close (${session.key})`}
          onClick={() => setOpen(false)}
        >
          ×
        </button>
      </header>
      <div role="tabpanel" aria-labelledby={`${id}${tab}`}>
        <Panel session={session} world={world} refresh={refresh} />
      </div>
    </aside>
  );
}
