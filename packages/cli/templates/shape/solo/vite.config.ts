import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  server: {
    port: Number(process.env.PORT || 3000),
  },
  build: { outDir: "dist/page", chunkSizeWarningLimit: 1600 },
});
