import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { createHostRouter, createWorldGameHost, loopbackPipe } from "@jgengine/ws";
import type { Report } from "../benchmark.js";
import { game } from "./client.js";

/** Bundles a headless client for a browser, checks that the bundle plays, and weighs it. */
export async function run(): Promise<Report> {
  const bundle = execFileSync("bun", ["build", "scripts/bench/size/client.ts", "--minify", "--target=browser"]);
  const client: typeof import("./client.js") = await import(`data:text/javascript;base64,${bundle.toString("base64")}`);
  const host = createWorldGameHost({ session: () => createHostedWorldSession({ definition: game }) });
  const score = await client.play({ pipe: loopbackPipe(createHostRouter({ host })), userId: "bot" });
  await host.close();
  if (score !== 1) throw new Error(`The bundled client scored ${score}, not 1.`);

  const clientKb = gzipSync(bundle, { level: 9 }).length / 1000;
  return {
    figures: { clientKb },
    targets: { clientKb: { atMost: 60 } },
    table: [{ bundle: "headless client", "minified kB": bundle.length / 1000, "gzipped kB": clientKb }],
  };
}
