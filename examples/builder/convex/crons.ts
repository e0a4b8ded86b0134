import { jgengineCronSpecs } from "@jgengine/convex/server";
import { anyApi, cronJobs } from "convex/server";
import { runtime } from "../src/rules/runtime.js";

/** The files of this folder that have sweeps. */
const MODULES = ["runtime", "chat"];

const crons = cronJobs();
for (const { name, module, functionKey, intervalSeconds } of jgengineCronSpecs({ runtimes: [runtime] })) {
  if (MODULES.includes(module)) crons.interval(name, { seconds: intervalSeconds }, anyApi[module][functionKey]);
}

export default crons;
