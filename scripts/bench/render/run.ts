import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { findChromium, HOW_TO_GET_CHROMIUM, launchChromium } from "../../testing/launchChromium.js";
import type { Report } from "../benchmark.js";

/** What the page gives for each side. */
interface Samples {
  readonly frameMs: number[];
  readonly drawCalls: number;
  readonly reactCommits: number;
  readonly frames: number;
}

const RATES = [20, 60];

/** Counts React's commits, and counts draws in place of making them: filling in software would take the script's core. */
const COUNTERS = `
  const counts = { drawCalls: 0, reactCommits: 0, reactRenderers: 0 };
  __REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => ++counts.reactRenderers,
    onCommitFiberRoot: () => void counts.reactCommits++,
  };
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = () => void counts.drawCalls++;
  }
  WebGL2RenderingContext.prototype.clear = () => {};`;

/** An isolated page has a clock that is good to 5 µs rather than 100. */
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** Draws 10,000 moving entities of five kinds in Chromium, beside hand-written three. */
export async function run(): Promise<Report> {
  const pairs = await measure();
  const [overhead, overheadAt60Hz] = pairs.map(([peer, ours]) => undisturbed(ours.frameMs) / undisturbed(peer.frameMs));
  const drawCalls = Math.max(...pairs.map(([, ours]) => ours.drawCalls));
  const reactRendersPerFrame = Math.max(...pairs.map(([, ours]) => ours.reactCommits / ours.frames));
  return {
    figures: { overhead, overheadAt60Hz, drawCalls, reactRendersPerFrame },
    targets: { overhead: { atMost: 2 }, drawCalls: { atMost: 40 }, reactRendersPerFrame: { atMost: 0 } },
    table: pairs.map(([peer, ours], index) => ({
      "steps a second": RATES[index],
      "JGengine ms": undisturbed(ours.frameMs),
      "hand-written ms": undisturbed(peer.frameMs),
      "our draw calls": ours.drawCalls,
      "its draw calls": peer.drawCalls,
    })),
  };
}

/** The tenth percentile. A page has no CPU clock, and a longer frame is the likelier to lose its core part way. */
function undisturbed(samples: readonly number[]): number {
  return [...samples].sort((a, b) => a - b)[Math.floor(samples.length / 10)];
}

/** For each rate, in a page of its own, the samples of the peer and then ours. */
async function measure(): Promise<Samples[][]> {
  const executable = findChromium();
  if (!executable) throw new Error(HOW_TO_GET_CHROMIUM);
  const build = ["build", "packages/shell/bench/page.ts", "--define", 'process.env.NODE_ENV="production"'];
  const script = execFileSync("bun", build, { maxBuffer: 1 << 26 });
  const server = createServer(({ url }, response) => {
    const isScript = url === "/page.js";
    response.writeHead(200, { ...ISOLATED, "content-type": isScript ? "text/javascript" : "text/html" });
    response.end(
      isScript ? script : `<script>${COUNTERS}</script><script type="module" src="/page.js"></script><body>`,
    );
  });
  const browser = await launchChromium(executable);
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const pairs: Samples[][] = [];
    for (const hz of RATES) {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
      pairs.push(await page.evaluate<Samples[]>(`measure(${hz})`));
      await page.close();
    }
    return pairs;
  } finally {
    await browser.close();
    server.close();
  }
}
