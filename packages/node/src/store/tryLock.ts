// A lock is a listening socket, which the system closes when its process dies and keeps while it is merely stopped.
//
// Each contender listens on a socket of its own in the folder, and only then tries the others. Of any two, the later
// to listen finds the earlier, so at most one finds nobody. No name is used twice, so a dead one is safe to remove.
import { createHash, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { hasCode, ignore } from "./storeErrors.js";

const MAX_SOCKET_PATH_BYTES = 103;
const MAX_ROUNDS = 40;
const MAX_BACK_OFF_MS = 25;
// A contender takes a new name each round, so one name that keeps answering is the owner's.
const SIGHTINGS_OF_OWNER = 3;

/** A lock that was taken. It does not keep the process alive. */
export interface Lock {
  /** False once it is released, or its socket has been deleted. */
  held(): boolean;
  release(): Promise<void>;
}

/** Takes the lock called `name` in a folder, or gives null if a live process has it, this one included. */
export function tryLock(folder: string, name: string): Promise<Lock | null> {
  if (process.platform === "win32") return lockPipe(`\\\\.\\pipe\\jgengine-${digest(join(folder, name))}`);
  return lockSocket(folder, `.lock-${digest(name).slice(0, 12)}-`);
}

async function lockPipe(pipe: string): Promise<Lock | null> {
  try {
    const server = await listen(pipe);
    return { held: () => server.listening, release: () => stop(server) };
  } catch (error) {
    if (hasCode(error, "EADDRINUSE")) return null;
    throw error;
  }
}

async function lockSocket(folder: string, prefix: string): Promise<Lock | null> {
  const newName = (): string => prefix + randomBytes(6).toString("hex");
  if (Buffer.byteLength(join(folder, newName())) <= MAX_SOCKET_PATH_BYTES)
    return contend(folder, folder, prefix, newName);
  const links = await mkdtemp("/tmp/jgengine-");
  try {
    await symlink(folder, join(links, "to"));
    return await contend(folder, join(links, "to"), prefix, newName);
  } finally {
    await rm(links, { recursive: true, force: true });
  }
}

/** `route` leads to `folder` by a path that is short enough for a socket. */
async function contend(folder: string, route: string, prefix: string, newName: () => string): Promise<Lock | null> {
  const remove = (name: string): Promise<void> => rm(join(folder, name), { force: true }).catch(ignore);
  const sightings = new Map<string, number>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const own = newName();
    const server = await listen(join(route, own));
    const lock: Lock = {
      held: () => server.listening && existsSync(join(folder, own)),
      release: () => stop(server).then(() => remove(own)),
    };
    let won = false;
    try {
      const others = (await readdir(folder)).filter((name) => name.startsWith(prefix) && name !== own);
      const alive = await Promise.all(others.map((name) => isListening(join(route, name))));
      // A winner may have removed this socket, having tried it in the instant before it listened.
      won = !alive.includes(true) && lock.held();
      if (won) {
        await Promise.all(others.map(remove));
        return lock;
      }
      for (const name of others.filter((_, i) => alive[i])) sightings.set(name, (sightings.get(name) ?? 0) + 1);
    } finally {
      if (!won) await lock.release();
    }
    if ([...sightings.values()].includes(SIGHTINGS_OF_OWNER)) break;
    await setTimeout(Math.random() * MAX_BACK_OFF_MS);
  }
  return null;
}

function listen(path: string): Promise<Server> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy());
    server.on("error", reject);
    // Anyone who can enter the folder must be able to tell a dead lock from a live one.
    server.listen({ path, exclusive: true, writableAll: process.platform !== "win32" }, () => resolve(server.unref()));
  });
}

function stop(server: Server): Promise<void> {
  return new Promise((resolve) => server.close(() => resolve()));
}

/** In doubt, as when a stopped owner's backlog is full, the answer is yes. */
function isListening(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", (error) => resolve(!hasCode(error, "ECONNREFUSED", "ENOENT")));
  });
}

function digest(name: string): string {
  const ignoresCase = process.platform === "win32" || process.platform === "darwin";
  return createHash("sha256")
    .update(ignoresCase ? name.normalize().toLowerCase() : name)
    .digest("hex");
}
