// A process whose shutdown ends as its argument says.
import { once } from "node:events";
import { installShutdownHook } from "./installShutdownHook.js";

const mode = process.argv[2];
const endings = {
  clean: () => once(process, "SIGTERM").then(() => console.log("saved")),
  failing: () => Promise.reject(new Error("The disk is full.")),
  stuck: () => new Promise(() => process.stdin.destroy()),
};
const hook = installShutdownHook(
  () => {
    const ending = endings[mode]();
    console.log("closing");
    return ending;
  },
  { timeoutMs: mode === "stuck" ? 20 : 60_000, onError: (error) => console.log(error.message) },
);
if (mode === "removed") hook.remove();
process.stdin.resume();
console.log("ready");
