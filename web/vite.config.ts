import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker, with the list of files that it is to keep. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const files = JSON.stringify(["./", ...Object.keys(bundle)]);
      const version = createHash("sha256").update(files).digest("hex").slice(0, 12);
      const worker = readFileSync(new URL("page/offline.js", import.meta.url), "utf8");
      const source = `const VERSION = "${version}";\nconst FILES = ${files};\n${worker}`;
      this.emitFile({ type: "asset", fileName: "offline.js", source });
    },
  };
}

export default defineConfig({
  root: "page",
  base: "./",
  plugins: [offline()],
  worker: { format: "es" },
  build: {
    outDir: "../../build-web/page",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
  },
  preview: { host: "127.0.0.1" },
});
