import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { devHost, publicFiles } from "jgengine/vite";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [devHost("src/server/createHost.ts"), publicFiles(), editorHostPlugin()],
  server: {
    port: Number(process.env.PORT || 3000),
    // Without this, the saves and the guests' secret would be served too.
    fs: { allow: ["index.html", "src", "node_modules"] },
  },
  build: { outDir: "dist/page", chunkSizeWarningLimit: 1600 },
});
