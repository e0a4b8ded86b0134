import { defineConfig } from "vite";

export default defineConfig({
  root: "src/page",
  envDir: "../..",
  base: "./",
  build: { outDir: "../../dist/page", emptyOutDir: true },
  resolve: { dedupe: ["react"] },
});
