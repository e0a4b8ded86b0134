import { existsSync, mkdtempSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "@jgengine/core/internal";
import type * as Vite from "vite";
import { importTool } from "./importTool.js";

/** A game's page, built for capture and served on loopback. */
export interface CapturePage {
  readonly url: string;
  close(): Promise<void>;
}

/** Builds the project's page into a temporary folder, with the shell's capturing host in the place of `GameHost`. */
export async function serveCapturePage(): Promise<CapturePage> {
  const { build, preview } = await importTool<typeof Vite>("vite");
  const outDir = mkdtempSync(join(tmpdir(), "jgengine-shoot-"));
  const remove = (): void => rmSync(outDir, { recursive: true, force: true });
  let hasHost = false;
  const swapHost: Vite.Plugin = {
    name: "jgengine:capture",
    enforce: "pre",
    resolveId: {
      filter: { id: /\/GameHost(\.js)?$/ },
      async handler(source, importer) {
        if (importer?.endsWith("CaptureHost.js")) return null;
        const real = await this.resolve(source, importer);
        const standIn = real && `${dirname(real.id)}/capture/CaptureHost.js`;
        if (!standIn || !existsSync(standIn)) return null;
        hasHost = true;
        return standIn;
      },
    },
  };
  try {
    await build({
      base: "/",
      logLevel: "silent",
      plugins: [swapHost],
      // Names are kept, so that an error can be understood.
      build: { outDir, emptyOutDir: true, minify: false, reportCompressedSize: false },
    }).catch((error) => {
      throw new Error(`The page in ${process.cwd()} could not be built: ${stripVTControlCharacters(messageOf(error))}`);
    });
    if (!hasHost) throw new Error("This project's page does not use GameHost, from @jgengine/shell.");
    const server = await preview({
      configFile: false,
      appType: "mpa",
      logLevel: "silent",
      build: { outDir },
      preview: { host: "127.0.0.1", port: 0 },
    });
    const { port } = server.httpServer.address() as AddressInfo;
    return { url: `http://127.0.0.1:${port}/`, close: () => server.close().finally(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}
