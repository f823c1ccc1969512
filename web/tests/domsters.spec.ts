import type { Locator, Page } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, expectAccessible } from "./lab";

/** No blow can end the fight, and no ball can fail. */
const GENTLE = `extends = "domsters"
function.base_damage.gives = "1"
function.capture_chance.gives = "1"
rule.new_player.values.coins = 400
`;

const TITLE = "<img src=x onerror=alert(1)> Té";
const PAGE = `<meta charset="windows-1252"><title>${TITLE.replace("<", "&lt;")}</title><meta name="generator" content="WordPress">
<article class="post"><h1>Tea</h1><p>Posted by me.</p><section id="comments"></section></article>`;

const test = base.extend({
  environment: async ({ environment }, use, info) => {
    const rules = info.outputPath("gentle");
    mkdirSync(rules);
    writeFileSync(join(rules, "rules.toml"), GENTLE);
    await use({ ...environment, LIZA_DOMSTERS_RULES: rules });
  },
});
test.use({ refusals: true });

const button = (within: Page | Locator, name: string | RegExp) => within.getByRole("button", { name });
const visit = (page: Page, name: string) => page.getByRole("main").getByRole("link", { name, exact: true }).click();

test("scan, fight, capture and fuse, on the command line's collection", async ({ page, liza }) => {
  const kept = () => JSON.parse(liza("domsters", "collection", "--json")) as { name: string; generation: number }[];
  const starter = kept()[0]!.name;
  await page.goto("/#/domsters/explore");
  const source = page.getByLabel("The page's HTML");
  await source.fill("https://example.com");
  await button(page, /^Scan$/).click();
  await expect(page.getByRole("alert")).toContainText("not a web page");
  await expect(source).toHaveValue("https://example.com");

  await source.fill(PAGE);
  await button(page, /^Scan$/).click();
  const scanned = page.getByRole("region", { name: "Its creature" });
  await expect(scanned).toContainText(TITLE);
  const wild = await scanned.getByRole("heading").first().innerText();
  await button(scanned, `Fight ${wild}`).click();

  const moves = page.getByRole("region", { name: "Your moves" });
  const [attack, capture] = [button(moves, /^Attack/), button(moves, /^Capture/)];
  const skip = () =>
    expect(async () => {
      await page.keyboard.press("s");
      await expect(attack).toBeEnabled({ timeout: 200 });
    }).toPass();
  await skip();
  await expect(attack).toContainText(/Hit\s\d+%/);
  await expect(capture).toBeDisabled();
  await expectAccessible(page);
  // An attack may miss.
  while (await capture.isDisabled()) {
    await Promise.all([page.waitForResponse("**/fight/act"), page.keyboard.press("1")]);
    await skip();
  }
  await page.reload();
  await expect(capture).toContainText(/100%/);
  await capture.click();
  await expect(attack).toBeDisabled();
  await expect(page.getByRole("log")).toContainText("Four shakes");
  await expect(page.getByRole("heading", { name: "Captured!" })).toBeFocused();
  expect(kept().map((it) => it.name)).toEqual([starter, wild]);

  await visit(page, "Next fight");
  await visit(page, "Fusion Lab");
  const dialog = page.getByRole("dialog");
  await button(page, "First parent").click();
  await button(dialog, starter).click();
  await button(page, "Second parent").click();
  await button(dialog, wild).click();
  await button(page, "Preview").click();
  const child = await dialog.getByRole("heading", { level: 3 }).innerText();
  await expectAccessible(page);
  await button(dialog, "Fuse for 300").click();
  await expect(dialog).toContainText(`${child} is born!`);
  await button(dialog, "Done").click();
  await expect(page.getByText("Fusions today")).toContainText("1/3");
  expect(kept()).toMatchObject([{ name: child, generation: 1 }]);

  liza("domsters", "rename", child, "<b>Tea</b>");
  await visit(page, "Collection");
  await expect(button(page, "<b>Tea</b>")).toContainText("Gen 1");

  await page.getByRole("link", { name: /^Missions/ }).click();
  await button(page, /^Claim (?!rewards)/)
    .first()
    .press("Enter");
  await expect(page.locator(".missions:focus")).toContainText("Claimed");
});
