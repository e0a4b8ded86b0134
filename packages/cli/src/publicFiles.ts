import { serveEscapedFiles } from "@jgengine/node";
import type { Plugin } from "vite";

/** A Vite plugin that serves the files of `public` with `#` or `?` in their paths, which Vite itself cannot find. */
export function publicFiles(): Plugin {
  return {
    name: "jgengine:public-files",
    configureServer({ config, middlewares }) {
      if (config.publicDir) middlewares.use(serveEscapedFiles(config.publicDir));
    },
  };
}
