// The page of `jgengine editor`. It is built with the command, which then needs neither Vite nor React to serve it.
export default {
  logLevel: "error",
  build: {
    outDir: "../dist/editorPage",
    emptyOutDir: true,
    // A project's models are under `/assets`.
    assetsDir: "__editor",
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
  },
};
