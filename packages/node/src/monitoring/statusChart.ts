import { HISTORY_MS, type Sample } from "./history.js";
import { html, type Markup } from "./html.js";

/** What one chart shows: up to two lines, by their names. */
export interface Chart {
  readonly title: string;
  readonly lines: Readonly<Record<string, keyof Sample>>;
  format(value: number): string;
}

const WIDTH = 300;
const HEIGHT = 100;
const MINUTE_MS = 60_000;

/** Draws the samples up to the newest. The time axis grows by whole minutes until the history is full. */
export function statusChart({ title, lines, format }: Chart, samples: readonly Sample[]): Markup {
  const endMs = samples.at(-1)?.atMs ?? 0;
  const minutes = Math.ceil(Math.min(endMs - (samples[0]?.atMs ?? 0), HISTORY_MS) / MINUTE_MS) || 1;
  const series = Object.entries(lines).map(([name, field]) => {
    const points = samples.map((sample) => ({ atMs: sample.atMs, value: sample[field] }));
    return { name, points: points.filter(({ value }) => !Number.isNaN(value)) };
  });
  const top = roundUp(Math.max(0, ...series.flatMap(({ points }) => points.map(({ value }) => value))));
  const xOf = (atMs: number): string => (WIDTH * (1 - (endMs - atMs) / (minutes * MINUTE_MS))).toFixed(1);
  const yOf = (value: number): string => (HEIGHT * (1 - value / top)).toFixed(1);

  const legend = series.map(({ name, points }, index) => {
    const last = points.at(-1);
    const value = last && endMs - last.atMs < 5000 ? format(last.value) : "–";
    return html`<span class="line${index}">${name} <b>${value}</b></span>`;
  });
  const paths = series.map(({ points }, index) => {
    // A stretch without values is a gap. A point on its own is a line of no length, which its round cap makes a dot.
    const steps = points.map(({ atMs, value }, at) => {
      const point = `${xOf(atMs)} ${yOf(value)}`;
      return atMs - points[at - 1]?.atMs < 5000 ? `L${point}` : `M${point}h0`;
    });
    return html`<path class="line${index}" d="${steps.join("")}"/>`;
  });
  return html`<figure>
    <figcaption><h2>${title}</h2>${legend}</figcaption>
    <small>${format(top)}</small>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${title}">
      <path class="grid" d="M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}"/>${paths.reverse()}
    </svg>
    <footer><small>${minutes} min ago</small><small>now</small></footer>
  </figure>`;
}

/** The next of 1, 2 and 5 times a power of ten. */
function roundUp(value: number): number {
  if (value === 0) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}
