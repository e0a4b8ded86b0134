import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import type { Layout } from "./game.js";
import type { Answers } from "./server.js";

/** The crowd's server, in a process of its own. */
export interface ServerProcess {
  readonly url: string;
  /** Whether it and the bots were each kept to one core, which needs `taskset`. */
  readonly isPinned: boolean;
  ask<K extends keyof Answers>(request: K): Promise<Answers[K]>;
  close(): Promise<void>;
}

/** Starts a server that saves to `folder`. `CROWD_NODE_FLAGS` reach its Node, such as `--cpu-prof`. */
export async function startServer(folder: string, layout: Layout): Promise<ServerProcess> {
  const execArgv = ["--max-semi-space-size=64", ...(process.env.CROWD_NODE_FLAGS?.split(" ") ?? [])];
  const child = fork(join(dirname(process.argv[1]), "crowd/server.js"), [folder, JSON.stringify(layout)], { execArgv });
  const exited = once(child, "exit");
  const died = exited.then(([code]) => Promise.reject(new Error(`The server ended with code ${code}.`)));
  died.catch(() => {});
  async function ask<K extends keyof Answers>(request: K): Promise<Answers[K]> {
    child.send(request);
    return (await Promise.race([once(child, "message"), died]))[0];
  }
  const url = `ws://127.0.0.1:${await ask("port")}`;
  const cores = availableParallelism();
  const isPinned = cores > 1 && pin(child.pid, "0") && pin(process.pid, "1");
  return {
    url,
    isPinned,
    ask,
    async close() {
      if (isPinned) pin(process.pid, `0-${cores - 1}`);
      await ask("close");
      child.disconnect();
      await exited;
    },
  };
}

/** Keeps all of a process's threads, its collector's and its disk's too, to some cores. */
function pin(pid: number | undefined, cores: string): boolean {
  return spawnSync("taskset", ["--all-tasks", "--cpu-list", "--pid", cores, String(pid)]).status === 0;
}
