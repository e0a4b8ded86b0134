import { installShutdownHook } from "@jgengine/node";
import { readSettings } from "./readSettings.js";
import { type Example, startPageServer, startServer } from "./startServer.js";

/** Hosts an example as the environment says, until a signal comes. If it cannot, it says why and ends the process. */
export async function hostExample(
  example: (Example | Pick<Example, "pageFolder">) & { readonly title: string },
): Promise<void> {
  try {
    const settings = readSettings(process.env);
    const isHosted = "game" in example || "runtime" in example;
    const server = await (isHosted ? startServer(example, settings) : startPageServer(example.pageFolder, settings));
    installShutdownHook(server.close);
    console.log(`${example.title} is ready at ${server.url}`);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
