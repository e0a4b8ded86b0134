import { devtools } from "@jgengine/core/devtools/devtools";
import { isMirror } from "@jgengine/core/internal";
import type { ReactNode } from "react";
import { Figures, ms, type PanelProps, Section, whole } from "./parts.js";

export function NetworkPanel({ world }: PanelProps): ReactNode {
  if (!isMirror(world)) return <p>This world runs in the page, so it has no network.</p>;
  const [net, commands] = [devtools.net.latest(), devtools.latency.stats()];
  return (
    <>
      <Figures
        of={{
          Status: world.status,
          "Round trip": net && (net.rttMs === null ? null : ms(net.rttMs)),
          "Host ticks a second": net && whole(net.ticksPerSecond),
          "Bytes in a second": net && whole(net.bytesInPerSecond),
          "Bytes out a second": net && whole(net.bytesOutPerSecond),
          "Others drawn late by": net && ms(net.interpolationDelayMs),
        }}
      />
      {!net && <p>This backend has no socket of the engine's, so only its commands can be measured.</p>}
      <Section title="Prediction">
        <Figures
          of={{
            Mispredictions: net && whole(net.corrections),
            "Last, largest": net && `${net.lastCorrection.toFixed(2)}, ${net.largestCorrection.toFixed(2)} m`,
            "Unconfirmed ticks": net && whole(net.unconfirmedTicks),
          }}
        />
      </Section>
      <Section title="Commands">
        <Figures
          of={{
            "Last answer": commands && ms(commands.lastMs),
            Mean: commands && ms(commands.avgMs),
            Worst: commands && ms(commands.maxMs),
          }}
        />
        <p>An answer includes the host's save.</p>
      </Section>
    </>
  );
}
