import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { publicFiles } from "jgengine/vite";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [publicFiles(), editorHostPlugin()],
  server: {
    port: Number(process.env.PORT || 3000),
  },
  build: { outDir: "dist/page", chunkSizeWarningLimit: 1600 },
});
