import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { publicFiles } from "jgengine/vite";
import { defineConfig } from "vite";

export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [publicFiles(), editorHostPlugin()],
  server: {
    port: Number(process.env.PORT || 3000),
  },
  build: {
    outDir: "dist/page",
    copyPublicDir: !isSsrBuild,
    // Three, React and the engine are all needed for the first frame, and come to about 1,700 kB.
    chunkSizeWarningLimit: 2500,
  },
}));
