import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function chromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const found = process.env.LIZA_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    "The browser tests need Chromium. Install it (on Debian, `apt install chromium`), or set LIZA_CHROMIUM to a " +
      "Chromium or Chrome program. LIZA_NO_WEB=1 leaves these tests out.",
  );
}

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  // Only a failure waits this long, and a debug build on a busy machine is slow.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-US",
    viewport: { width: 1280, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
