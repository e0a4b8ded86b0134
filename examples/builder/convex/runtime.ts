import { createGameServerFunctions } from "@jgengine/convex/server";
import { runtime } from "../src/rules/runtime.js";
import { auth } from "./access.js";

export const {
  joinServer,
  leaveServer,
  keepAlive,
  runCommand,
  getServer,
  getServerCapacity,
  getPlayerProfile,
  getChunks,
  getMembership,
  tickActiveServers,
  flushDirtyServers,
} = createGameServerFunctions({ runtimes: [runtime], auth });
