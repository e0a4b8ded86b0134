import { HudPanel, useNetStats } from "@jgengine/react";
import { useKeyPress } from "@jgengine/shell";
import { type ReactNode, useEffect, useState } from "react";
import { link, netChoices } from "../connection.js";

/** Round trips to add, in milliseconds. The keys 1 to 4 choose among them. */
const LATENCIES = [0, 60, 150, 300];
const JITTER_SHARE = 0.2;
/** On a small screen the panel starts folded. */
const HAS_ROOM = matchMedia("(width >= 700px) and (height >= 500px)").matches;

/** Makes the network worse, and shows what the client measures of it. A solo game has none. */
export function NetPanel(): ReactNode {
  const stats = useNetStats();
  const [addedMs, setAddedMs] = useState(link.conditions.rttMs);
  const [rewind, setRewind] = useState(netChoices.rewind);
  useEffect(() => link.set({ rttMs: addedMs, jitterMs: addedMs * JITTER_SHARE }), [addedMs]);
  useEffect(() => void Object.assign(netChoices, { rewind }), [rewind]);
  useKeyPress({
    ...Object.fromEntries(LATENCIES.map((ms, index) => [`Digit${index + 1}`, () => setAddedMs(ms)])),
    KeyL: () => setRewind(stats === null || !rewind),
  });
  if (!stats) return null;
  return (
    <HudPanel id="net" label="Network" order={1} className="net">
      <details open={HAS_ROOM}>
        <summary>
          Ping <b className="rtt">{Math.round(stats.rttMs)} ms</b>
        </summary>
        <h2>Added latency, ms</h2>
        <div>
          {LATENCIES.map((ms, index) => (
            <button key={ms} type="button" aria-pressed={ms === addedMs} onClick={() => setAddedMs(ms)}>
              <kbd>{index + 1}</kbd> {ms}
            </button>
          ))}
        </div>
        <button type="button" aria-pressed={rewind} onClick={() => setRewind(!rewind)}>
          <kbd>L</kbd> Lag compensation {rewind ? "on" : "off"}
        </button>
        <dl>
          <dt>Others drawn behind</dt>
          <dd>{Math.round(stats.interpolationDelayMs)} ms</dd>
          <dt>Steps predicted</dt>
          <dd>{stats.unconfirmedTicks}</dd>
          <dt>Corrections</dt>
          <dd>
            {stats.corrections}
            {stats.corrections > 0 && `, last ${stats.lastCorrection.toFixed(2)} m`}
          </dd>
        </dl>
      </details>
    </HudPanel>
  );
}
