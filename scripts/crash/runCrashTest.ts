import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { seededRng } from "@jgengine/core";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { bundleServer } from "../testing/bundleServer.js";
import { audit } from "./audit.js";
import { bank } from "./bank.js";
import { DEPLOYMENTS, type Deployment, type Fault } from "./deployments.js";
import type { Flaw } from "./flaws.js";
import { Traffic } from "./traffic.js";

/** The longest run of undisturbed traffic before a fault. */
const LONGEST_CALM_MS = 150;
const RECOVERY_LIMIT_MS = 30_000;

export interface CrashOptions {
  readonly store: keyof typeof DEPLOYMENTS;
  readonly kills: number;
  /** Picks the faults, their moments and the transfers. The system's own timing is not replayed. */
  readonly seed: string;
  readonly flaw?: Flaw;
  onProgress?(kills: number): void;
}

export interface CrashReport {
  /** By fault: the milliseconds from each until every client was being served again. */
  readonly recoveriesMs: Record<string, number[]>;
  /** How many transfers got each answer. */
  readonly answers: Record<string, number>;
  /** Empty if every promise was kept. */
  readonly problems: string[];
}

/** Runs transfers through `kills` faults, and audits the store. It rejects if a host dies unasked or play stops. */
export async function runCrashTest(options: CrashOptions): Promise<CrashReport> {
  const folder = mkdtempSync(join(tmpdir(), "jg-crash-"));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.on("exit", removeFolder);
  const undoing: (() => Promise<void>)[] = [];
  const defer = (undo: () => Promise<void>): void => void undoing.unshift(undo);
  try {
    const script = await bundleServer(join(import.meta.dir, "server.ts"), folder);
    const site = { script, folder, flaw: options.flaw, defer };
    const deployment = await DEPLOYMENTS[options.store](site);
    const { hosts } = deployment;
    for (const host of hosts) defer(() => host.kill());
    for (const host of hosts) await host.start();
    const traffic = new Traffic();
    defer(() => traffic.close());
    await traffic.start(
      hosts.map(({ url }) => url),
      options.seed,
    );

    const recoveriesMs = await strikeAll(deployment, traffic, options);
    await traffic.finish();
    // No host gets to save on its way out.
    await Promise.all(hosts.map((host) => host.kill()));
    const record = await deployment.load();
    const stored = createHostedWorldSession({ definition: bank, store: { load: () => record, save() {} } });
    const answers: Record<string, number> = {};
    for (const { answer } of traffic.transfers) answers[answer] = (answers[answer] ?? 0) + 1;
    return { recoveriesMs, answers, problems: audit(stored.runner().context(), traffic.transfers) };
  } finally {
    for (const undo of undoing) await undo();
    process.off("exit", removeFolder);
    removeFolder();
  }
}

async function strikeAll(
  { hosts, faults }: Deployment,
  traffic: Traffic,
  { kills, seed, onProgress }: CrashOptions,
): Promise<CrashReport["recoveriesMs"]> {
  const random = seededRng(seed);
  const recoveriesMs: CrashReport["recoveriesMs"] = {};
  const deck: Fault[] = [];

  async function served(): Promise<void> {
    const sinceMs = performance.now();
    while (!traffic.isServedSince(sinceMs)) {
      const hasDied = hosts.some((host) => host.hasDied);
      if (hasDied || performance.now() - sinceMs > RECOVERY_LIMIT_MS) {
        const problem = hasDied ? "A host ended by itself." : `Play did not go on within ${RECOVERY_LIMIT_MS} ms.`;
        throw new Error([problem, ...hosts.map(({ url, log }) => `The log of ${url}:\n${log}`)].join("\n"));
      }
      await setTimeout(2);
    }
  }

  await served();
  for (let kill = 1; kill <= kills; kill++) {
    if (deck.length === 0) deck.push(...faults);
    const [{ name, strike }] = deck.splice(Math.floor(random() * deck.length), 1);
    await setTimeout(random() * LONGEST_CALM_MS);
    const struckAtMs = performance.now();
    let servedAtMs: number | undefined;
    const noteServed = async (): Promise<void> => {
      await served();
      servedAtMs ??= performance.now();
    };
    await strike(random(), noteServed);
    await noteServed();
    recoveriesMs[name] ??= [];
    recoveriesMs[name].push((servedAtMs as number) - struckAtMs);
    onProgress?.(kill);
  }
  return recoveriesMs;
}
