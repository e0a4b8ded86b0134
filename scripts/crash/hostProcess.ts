import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Flaw } from "./flaws.js";

/** What `server.ts` is started with. */
export interface HostSettings {
  readonly port: number;
  readonly store: { readonly folder: string } | { readonly databaseUrl: string; readonly leaseMs: number };
  readonly storeTimeoutMs?: number;
  readonly flaw?: Flaw;
}

const LOG_TAIL = 3000;

/** A server under Node on a fixed port, which can be started again after each kill. */
export class HostProcess {
  readonly url: string;
  /** The end of what it has printed to standard error, over all its lives. */
  log = "";
  private child: ChildProcess | undefined;
  // A stopped process would never see its input end.
  private readonly killAtExit = (): void => void this.child?.kill("SIGKILL");

  constructor(
    private readonly script: string,
    private readonly settings: HostSettings,
  ) {
    this.url = `ws://127.0.0.1:${settings.port}`;
  }

  /** Whether it has ended without being killed. */
  get hasDied(): boolean {
    return this.child !== undefined && (this.child.exitCode ?? this.child.signalCode) !== null;
  }

  async start(): Promise<void> {
    const child = spawn("node", [this.script], {
      env: { ...process.env, HOST_SETTINGS: JSON.stringify(this.settings) },
    });
    this.child = child;
    process.prependListener("exit", this.killAtExit);
    child.stderr.on("data", (chunk) => {
      this.log = (this.log + chunk).slice(-LOG_TAIL);
    });
    await Promise.race([once(child.stdout, "data"), once(child, "close")]);
    if (this.hasDied) throw new Error(`The server at ${this.url} did not start:\n${this.log}`);
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.child?.kill(signal);
  }

  async kill(): Promise<void> {
    const { child, hasDied } = this;
    this.child = undefined;
    process.off("exit", this.killAtExit);
    if (!child || hasDied) return;
    child.kill("SIGKILL");
    await once(child, "exit");
  }
}
