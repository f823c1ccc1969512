import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The binary embeds and serves only the `.gz` of each file. */
const compress: Plugin = {
  name: "compress",
  writeBundle({ dir = "dist" }) {
    for (const entry of readdirSync(dir, { recursive: true, withFileTypes: true }).filter((it) => it.isFile())) {
      const file = join(entry.parentPath, entry.name);
      writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
    }
  },
};

// `Host` is passed on as it is, so that it still agrees with `Origin`.
const liza = { target: `http://127.0.0.1:${process.env.LIZA_PORT ?? "5492"}`, changeOrigin: false };

export default defineConfig({
  plugins: [compress],
  build: { reportCompressedSize: false },
  server: {
    host: "127.0.0.1",
    proxy: { "/api/": liza, "/lobby/socket": { ...liza, ws: true } },
  },
});
