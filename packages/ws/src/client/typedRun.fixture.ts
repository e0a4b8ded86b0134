// Compiled and never run. Each directive is itself an error unless the line below it fails to compile.

import { defineCommand, defineGame } from "@jgengine/core";
import { connectWorld } from "@jgengine/ws";
import { z } from "zod";

const commands = {
  grab: defineCommand({ input: z.object({ coin: z.string() }), apply() {} }),
  wave: defineCommand({ apply() {} }),
};
const joined = await connectWorld({ url: "ws://127.0.0.1", game: defineGame({ name: "typed", commands }) });
if (joined.ok) {
  await joined.world.run("grab", { coin: "c1" });
  await joined.world.run("wave");
  // @ts-expect-error: no such command
  await joined.world.run("garb", { coin: "c1" });
  // @ts-expect-error: a field of the wrong type
  await joined.world.run("grab", { coin: 1 });
  // @ts-expect-error: no input
  await joined.world.run("grab");
}
