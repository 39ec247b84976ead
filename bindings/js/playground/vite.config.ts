import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses, so that the built page works from any folder of any site.
  base: "./",
  build: {
    outDir: "../build/playground",
    emptyOutDir: true,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
