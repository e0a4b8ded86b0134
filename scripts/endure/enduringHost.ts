import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Reading } from "./judge.js";

/** What `server.ts` is started with. */
export interface HostSettings {
  readonly port: number;
  readonly store: { readonly folder: string } | { readonly databaseUrl: string };
  /** Plants a leak of memory and of a timer in each connection, to show that a run can fail. */
  readonly leaks?: boolean;
}

/** A server under Node that tells what it holds. Calls must not overlap. */
export class EnduringHost {
  private child: ChildProcess | undefined;
  private answers: AsyncIterator<string> | undefined;

  constructor(
    private readonly script: string,
    private readonly settings: HostSettings,
  ) {}

  /** Starts a server, in place of any that the process has. It starts a process only if there is none. */
  async open(): Promise<void> {
    if (!this.child) {
      const args = ["--expose-gc", this.script, JSON.stringify(this.settings)];
      const child = spawn("node", args, { stdio: ["pipe", "pipe", "inherit"] });
      this.answers = createInterface(child.stdout)[Symbol.asyncIterator]();
      this.child = child;
    }
    await this.ask("open");
  }

  read(): Promise<Reading> {
    return this.ask("read");
  }

  async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  private async ask<T>(request: "open" | "read"): Promise<T> {
    this.child?.stdin?.write(`${request}\n`);
    const answer = await this.answers?.next();
    if (!answer || answer.done) throw new Error(`The server on port ${this.settings.port} ended by itself.`);
    return JSON.parse(answer.value);
  }
}
