// What every spec shares: a server of its own, a page that may not complain, and the accessibility check.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type BrowserContext, type Page } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export { expect };

const web = resolve(import.meta.dirname, "..");
const binary = process.env.LIZA_BIN ?? join(web, "../target/debug/liza");

interface Fixtures {
  /** More arguments for `liza serve`: `test.use({ serve: ["--rules", folder] })`. */
  serve: string[];
  /** Whether the test means the lab to refuse something, which the browser logs as an error. */
  refusals: boolean;
  /** Runs the command with the server's `LIZA_HOME`, and gives what it printed. */
  liza: (...words: string[]) => string;
  environment: NodeJS.ProcessEnv;
}

export const test = base.extend<Fixtures>({
  serve: [[], { option: true }],
  refusals: [false, { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  environment: async ({}, use, info) => {
    mkdirSync(info.outputPath("home"));
    await use({ ...process.env, LIZA_HOME: info.outputPath("home") });
  },

  liza: ({ environment: env }, use) =>
    use((...words) => execFileSync(binary, ["--lang", "en", ...words], { env, encoding: "utf8" })),

  baseURL: async ({ serve, environment }, use) => {
    const { server, links } = await launch(["serve", "--port", "0", ...serve], environment, 1);
    await use(links[0]);
    server.kill();
  },

  context: async ({ context, refusals }, use) => {
    const complaints = await watch(context, (text) => refusals && /status of 4\d\d/.test(text));
    await use(context);
    expect(complaints, "console errors").toEqual([]);
  },
});

/** Starts a server, and waits for the first `count` links that it prints. */
export async function launch(words: string[], env: NodeJS.ProcessEnv, count: number) {
  const server = spawn(binary, words, { env, stdio: ["pipe", "pipe", "inherit"] });
  const links: string[] = [];
  for await (const line of createInterface(server.stdout)) {
    if (links.push(...(/http:\S+/.exec(line) ?? [])) === count) break;
  }
  expect(links, `\`liza ${words[0]}\` prints its address`).toHaveLength(count);
  server.stdout.resume();
  return { server, links };
}

/** Gives the list in which the pages' errors gather. */
export async function watch(context: BrowserContext, isMeant: (text: string) => boolean) {
  const complaints: string[] = [];
  context.on("console", (it) => it.type() === "error" && !isMeant(it.text()) && complaints.push(it.text()));
  context.on("weberror", (it) => complaints.push(String(it.error().stack)));
  if (process.env.LIZA_DIST) {
    // A page that no server sent needs leave to open a socket on loopback.
    await context.grantPermissions(["local-network-access"]);
    const file = (url: string) => join(web, "dist", new URL(url).pathname.replace(/^\/(lobby)?$/, "index.html"));
    await context.route(
      (url) => !url.pathname.startsWith("/api/"),
      (route) => route.fulfill({ path: file(route.request().url()) }),
    );
  }
  return complaints;
}

/** Fails on whatever axe-core finds serious or critical, and on a page wider than its window. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}\n${it.failureSummary}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
