import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../src/simyard/web/static",
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: ["index.html", "gallery.html"] },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8766", changeOrigin: false } } },
});
