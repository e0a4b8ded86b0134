import type { WorldStatus } from "@jgengine/core";
import type { ReactNode } from "react";
import { useConnectionStatus } from "../hooks.js";
import { useNetStats } from "../useNetStats.js";
import { Styles } from "./skin/Styles.js";

/** What `ConnectionBadge` takes. */
export interface ConnectionBadgeProps {
  readonly labels?: Partial<Record<WorldStatus, string>>;
}

const LABELS: Record<WorldStatus, string> = { connected: "Online", reconnecting: "Reconnecting…", closed: "Offline" };
const SLOW_MS = 200;

const CSS = `
.jg-connection { display: inline-flex; align-items: center; gap: 0.5em; width: max-content; padding: 0.25em 0.7em; border: 1px solid var(--jg-border); border-radius: var(--jg-radius); background: var(--jg-panel); white-space: nowrap; }
.jg-connection span { font-size: 0.87em; }
.jg-connection::before { content: ""; width: 0.55em; height: 0.55em; border-radius: 50%; background: var(--jg-success); }
.jg-connection:is([data-slow], [data-status=reconnecting])::before { background: var(--jg-warning); }
.jg-connection[data-status=closed]::before { background: var(--jg-danger); }
.jg-ping { color: var(--jg-text-dim); }`;

/**
 * Shows whether a hosted world is connected, and its round trip. Screen readers are told of the former alone. In a solo
 * world it shows nothing.
 * @capability Show a badge with the connection and the ping
 */
export function ConnectionBadge({ labels }: ConnectionBadgeProps): ReactNode {
  const { status } = useConnectionStatus();
  const net = useNetStats(1000);
  if (!net) return null;
  return (
    <div
      className="jg-part jg-connection"
      data-status={status}
      data-slow={net.rttMs > SLOW_MS && status === "connected" ? "" : undefined}
    >
      <Styles name="connection" css={CSS} />
      <span role="status">{labels?.[status] ?? LABELS[status]}</span>
      {status === "connected" && net.rttMs > 0 && <span className="jg-ping">{Math.ceil(net.rttMs)} ms</span>}
    </div>
  );
}
