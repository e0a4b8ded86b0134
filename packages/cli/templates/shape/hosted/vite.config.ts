import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { devHost, publicFiles } from "jgengine/vite";
import { defineConfig } from "vite";

export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [devHost("src/server/createHost.ts"), publicFiles(), editorHostPlugin()],
  server: {
    port: Number(process.env.PORT || 3000),
    // Without this, the saves and the guests' secret would be served too.
    fs: { allow: ["index.html", "src", "node_modules"] },
  },
  build: {
    outDir: "dist/page",
    copyPublicDir: !isSsrBuild,
    // Three, React and the engine are all needed for the first frame, and come to about 1,700 kB.
    chunkSizeWarningLimit: 2500,
  },
}));
