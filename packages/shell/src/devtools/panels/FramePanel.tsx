import { devtools, LONG_FRAME_MS, type LongFrameEvent } from "@jgengine/core/devtools/devtools";
import { isMirror } from "@jgengine/core/internal";
import type { ReactNode } from "react";
import { Figures, ms, type PanelProps, Section, whole } from "./parts.js";

const GRAPH = { frames: 240, heightMs: 50 };
const SHOWN_PHASES = 12;

export function FramePanel({ world, refresh }: PanelProps): ReactNode {
  const [frame, tick, render] = [devtools.frame.stats(), devtools.tick.stats(), devtools.render.latest()];
  if (!frame) return <p>No frame has been drawn yet.</p>;
  const isHosted = isMirror(world);
  function clear(): void {
    devtools.frame.clear();
    devtools.tick.clear();
    refresh();
  }
  return (
    <>
      <Graph frameMs={frame.recentFrameMs} />
      <Figures
        of={{
          "Frames a second": whole(frame.fps),
          "Frame, mean": ms(frame.avgFrameMs),
          "Frame, 95th": ms(frame.p95FrameMs),
          Tick: whole(world.ctx.sim.tick()),
          "Tick, mean": isHosted ? "on the host" : tick && ms(tick.avgMs),
          "Tick, worst": isHosted ? "on the host" : tick && ms(tick.maxMs),
          "Draw calls": render && whole(render.drawCalls),
          Triangles: render && whole(render.triangles),
          "Geometries, textures": render && `${whole(render.geometries)}, ${whole(render.textures)}`,
        }}
      />
      <Section title="Time in each frame">
        {isHosted && <p>Systems run on the host, so this page cannot time them. Play solo to see them here.</p>}
        <table>
          <thead>
            <tr>
              <th>Phase</th>
              <th>Mean</th>
              <th>Worst</th>
            </tr>
          </thead>
          <tbody>
            {frame.phases.slice(0, SHOWN_PHASES).map(({ name, avgMs, maxMs }) => (
              <tr key={name}>
                <td>{name}</td>
                <td>{ms(avgMs)}</td>
                <td>{ms(maxMs)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      <Section title="Long frames" onClear={clear}>
        <p>
          {whole(frame.longFrames)} over {LONG_FRAME_MS} ms. The latest is first.
        </p>
        {devtools.frame
          .longFrames()
          .reverse()
          .map((event) => (
            <LongFrame key={event.atMs} event={event} />
          ))}
      </Section>
    </>
  );
}

function Graph({ frameMs }: { readonly frameMs: readonly number[] }): ReactNode {
  const { frames, heightMs } = GRAPH;
  const bars = (isLong: boolean): string =>
    frameMs
      .map((each, at) =>
        each > LONG_FRAME_MS === isLong ? `M${frames - frameMs.length + at + 0.5} ${heightMs}v-${each}` : "",
      )
      .join("");
  return (
    <svg viewBox={`0 0 ${frames} ${heightMs}`} preserveAspectRatio="none" role="img" aria-label="Recent frame times">
      <path d={bars(false)} stroke="#4fb286" />
      <path d={bars(true)} stroke="#ff7b6b" />
      <path d={`M0 ${heightMs - LONG_FRAME_MS}h${frames}`} stroke="#8793a3" strokeWidth={0.5} strokeDasharray="2" />
    </svg>
  );
}

function LongFrame({ event }: { readonly event: LongFrameEvent }): ReactNode {
  const { frameMs, culprit, phases, outsideMs } = event;
  return (
    <details>
      <summary>
        <b>{ms(frameMs)}:</b> {culprit === null ? "the GPU, React or the browser" : `${ms(phases[0].ms)} in ${culprit}`}
      </summary>
      <table>
        <tbody>
          {[...phases, { name: "outside any phase", ms: outsideMs }].map((phase) => (
            <tr key={phase.name}>
              <td>{phase.name}</td>
              <td>{ms(phase.ms)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
