import { defineConfig } from "vite";

export default defineConfig({
  root: "src/page",
  base: "./",
  build: { outDir: "../../dist/page", emptyOutDir: true, chunkSizeWarningLimit: 2000 },
  resolve: { dedupe: ["@react-three/fiber", "react", "three"] },
});
