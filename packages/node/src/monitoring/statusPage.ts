import type { WorldCensus } from "@jgengine/core/host";
import type { Sample } from "./history.js";
import { html, Markup } from "./html.js";
import type { Readiness } from "./readiness.js";
import type { Failure } from "./serverLog.js";
import { SCRIPT, STYLE } from "./statusAssets.js";
import { type Chart, statusChart } from "./statusChart.js";

/** What the status page shows. */
export interface Status {
  readonly readiness: Readiness;
  readonly upMs: number;
  readonly worlds: readonly WorldCensus[];
  readonly samples: readonly Sample[];
  readonly refusals: ReadonlyMap<string, number>;
  readonly failures: readonly Failure[];
}

const LISTED_WORLDS = 50;

const count = (value: number): string => value.toLocaleString("en-US");
const short = (value: number): string => count(Number(value.toPrecision(value < 10 ? 2 : 3)));
const ms = (value: number): string => `${short(value)} ms`;
const perSecond = (value: number): string => `${short(value)}/s`;

const CHARTS: readonly Chart[] = [
  { title: "Players", lines: { playing: "players", sockets: "connections" }, format: count },
  { title: "Tick time", lines: { mean: "tickMeanMs", longest: "tickLongestMs" }, format: ms },
  { title: "Frame time", lines: { mean: "frameMeanMs", longest: "frameLongestMs" }, format: ms },
  { title: "Traffic", lines: { sent: "sentBytes", received: "receivedBytes" }, format: (rate) => `${bytes(rate)}/s` },
  { title: "Save latency", lines: { mean: "saveMeanMs", longest: "saveLongestMs" }, format: ms },
  { title: "Dropped ticks", lines: { dropped: "droppedTicks" }, format: perSecond },
  { title: "Refusals and failures", lines: { refusals: "refusals", failures: "failures" }, format: perSecond },
  { title: "Processor", lines: { "of one core": "cpuPercent" }, format: (percent) => `${short(percent)}%` },
  { title: "Memory", lines: { resident: "memoryBytes" }, format: bytes },
];

/** The whole page. It needs no other file, and no script except to stay live. */
export function statusPage({ readiness, upMs, worlds, samples, refusals, failures }: Status): string {
  const state = readiness.ok ? "Ready" : `Not ready: ${readiness.reason}`;
  const busiest = [...worlds].sort((a, b) => b.players - a.players).slice(0, LISTED_WORLDS);
  const worldRows = busiest.map((world) => {
    const { gameId, serverId, players, away, spectators, tick } = world;
    return [gameId, serverId, world.isSaveFailing ? "failing" : "ok", players, away, spectators, tick];
  });
  const refusalRows = [...refusals].filter(([, times]) => times > 0).sort((a, b) => b[1] - a[1]);
  const failureRows = failures.map(({ atMs, source, message, count }) => [
    `${duration(Math.max(0, Date.now() - atMs))}\u00a0ago`,
    source,
    message,
    count,
  ]);
  const worldsTitle =
    worlds.length > LISTED_WORLDS ? `The ${LISTED_WORLDS} busiest of ${worlds.length} worlds` : "Worlds";

  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Server status</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style>
<p id="stale" class="bad" role="alert" hidden>The server does not answer. This is what it last said.</p>
<main id="status">
  <header>
    <h1>Server status</h1>
    <strong class="${readiness.ok ? "good" : "bad"}">● ${state}</strong>
    <span>Up for ${duration(upMs)}</span>
  </header>
  <div class="cards">${CHARTS.map((chart) => statusChart(chart, samples))}</div>
  <div class="cards">
    ${table(worldsTitle, ["Game", "World", "Saves", "Players", "Away", "Spectators", "Tick"], worldRows, "wide")}
    ${table("Latest failures", ["When", "Source", "Message", "Times"], failureRows, "wide")}
    ${table("Refusals since the start", ["Reason", "Times"], refusalRows)}
  </div>
</main>
<script>${new Markup(SCRIPT)}</script>
</html>
`.text;
}

function table(title: string, heads: string[], rows: (string | number)[][], layout = ""): Markup {
  if (rows.length === 0) return html`<section class="${layout}"><h2>${title}</h2><p>None.</p></section>`;
  const kinds = rows[0].map((cell) => (typeof cell === "number" ? "number" : ""));
  const cellOf = (cell: string | number, column: number): Markup =>
    html`<td class="${kinds[column]}">${typeof cell === "number" ? count(cell) : cell}</td>`;
  return html`<section class="${layout}"><h2>${title}</h2><table>
    <tr>${heads.map((head, column) => html`<th class="${kinds[column]}">${head}</th>`)}</tr>
    ${rows.map((row) => html`<tr>${row.map(cellOf)}</tr>`)}
  </table></section>`;
}

function bytes(value: number): string {
  const step = Math.min(3, Math.floor(Math.log10(Math.max(value, 1)) / 3));
  return `${short(value / 1000 ** step)} ${["B", "kB", "MB", "GB"][step]}`;
}

function duration(spanMs: number): string {
  const units = Object.entries({ d: 86_400_000, h: 3_600_000, min: 60_000 });
  const [unit, unitMs] = units.find(([, length]) => spanMs >= 2 * length) ?? ["s", 1000];
  return `${Math.floor(spanMs / unitMs)}\u00a0${unit}`;
}
