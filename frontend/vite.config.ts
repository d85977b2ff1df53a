import { defineConfig } from "vite";

// The mode names a page. Each is built alone, into one script, which `simyard export` can put inside a file.
export default defineConfig(({ mode }) => ({
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../src/simyard/web/static",
    emptyOutDir: mode === "town",
    license: { fileName: `${mode}-licences.txt` },
    chunkSizeWarningLimit: 1000,
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: `${mode}.html`,
      output: { codeSplitting: false, entryFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8766", changeOrigin: false } } },
}));
