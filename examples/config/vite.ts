/** How Vite builds an example's page, from `src/page` to where its server looks for it. */
export default {
  root: "src/page",
  envDir: "../..",
  base: "./",
  build: { outDir: "../../dist/page", emptyOutDir: true, chunkSizeWarningLimit: 5000 },
  resolve: { dedupe: ["@react-three/fiber", "react", "three"] },
};
