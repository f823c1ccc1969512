import { defineConfig } from "vite";

const lab = `http://127.0.0.1:${process.env.LIZA_PORT ?? "5492"}`;

export default defineConfig({
  // The content security policy allows no inline script.
  build: { modulePreload: { polyfill: false }, reportCompressedSize: false },
  server: {
    host: "127.0.0.1",
    proxy: {
      "/api/": {
        target: lab,
        changeOrigin: true,
        // The lab refuses any origin but its own, so the development page's own requests go without one.
        configure: (proxy) =>
          proxy.on("proxyReq", (forwarded, { headers }) => {
            if (headers.origin === `http://${headers.host}`) forwarded.removeHeader("origin");
          }),
      },
    },
  },
});
