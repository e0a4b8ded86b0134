import { devtools } from "@jgengine/core/devtools/devtools";
import { type FallbackSeam, fallbackSeamsSnapshot } from "@jgengine/core/devtools/fallbackSeams";
import { textureErrorsSnapshot } from "@jgengine/core/devtools/textureErrors";
import { isMirror } from "@jgengine/core/internal";
import type { ReactNode } from "react";
import { type PanelProps, Section } from "./parts.js";

const CAUSES: Readonly<Record<FallbackSeam["cause"], string>> = {
  noModel: "has no model",
  loadError: "has a file that failed",
  textureError: "has a texture that failed",
  renderError: "threw while it was drawn",
};

export function LogsPanel({ world, refresh }: PanelProps): ReactNode {
  const missing = new Set([
    ...fallbackSeamsSnapshot().map(({ seam, kind, cause, url, message }) =>
      [`${seam} "${kind}" ${CAUSES[cause]}`, url, message].filter(Boolean).join(": "),
    ),
    ...textureErrorsSnapshot().map(({ url, message }) => `texture ${url}: ${message}`),
  ]);
  function clear(): void {
    devtools.logs.clear();
    refresh();
  }
  return (
    <>
      <Section title="Missing art">
        {missing.size === 0 && <p>Nothing has been drawn as a stand-in.</p>}
        <ul>
          {[...missing].map((line) => (
            <li key={line} data-level="warn">
              {line}
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Console" onClear={clear}>
        {isMirror(world) && <p>This is the page's console. What the rules print is in the host's.</p>}
        <ul>
          {devtools.logs
            .list()
            .map(({ atMs, level, message, count }, index) => (
              <li key={index} data-level={level}>
                <time>{(atMs / 1000).toFixed(1)} s</time> {message} {count > 1 && <b>×{count}</b>}
              </li>
            ))
            .reverse()}
        </ul>
      </Section>
    </>
  );
}
