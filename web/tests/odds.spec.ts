import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Replay } from "../src/api/types/replay";
import type { Report } from "../src/api/types/report";
import { expect, expectAccessible, test } from "./lab";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

async function simulate(page: Page, fights: number) {
  await page.getByLabel("Fights", { exact: true }).fill(String(fights));
  await button(page, "Simulate").click();
}

test("a Charm is changed, the odds are the command's, and a bar opens a fight from it", async ({ page, liza }) => {
  await page.goto("/");
  const charms = page.getByRole("region", { name: "Side A" }).getByRole("group", { name: "Charms" });
  await charms.locator(".slot").first().click();
  await button(page, /^Crit Mastery/).click();
  await expect(charms).toContainText("Crit Mastery");
  await simulate(page, 200);
  const same = ["sword-x-staff/duel", "--set", "unit.berserker.equip.1=crit_mastery", "--json"];
  const report = JSON.parse(liza("sim", ...same, "-n", "200")) as Report;
  await expect(page.getByText("Fights played: 200")).toBeAttached();
  await expect(page.locator(".rates strong")).toHaveText(report.sides.map((side) => percent(side.win_rate)));
  await expect(page.getByRole("img", { name: "HP over time" })).toBeVisible();

  const { rounds, winner, fight } = report.examples.by_length.at(-1)!;
  await page.getByText("As a table: Length of the fights").press("Enter");
  await page.locator(".pick").last().press("Enter");
  await expect(page.getByRole("heading", { name: `Fight ${fight}, seed 1` })).toBeVisible();
  await expect(button(page, "Pause")).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.locator(".verdict")).toContainText(`${winner === "A" ? "Berserker" : "Paladin"} wins`);
  await expect(page.locator(".verdict")).toContainText(`${rounds} rounds`);
  await expectAccessible(page);

  const chart = page.getByRole("img", { name: "Length of the fights" });
  await chart.click();
  await expect(page.getByRole("heading", { name: `Fight ${fight}, seed 1` })).toBeHidden();
  await expect(page.locator(".verdict")).toBeEmpty();
});

test("a long run shows its odds so far, and keeps them when it is cancelled", async ({ page }) => {
  await page.goto("/");
  await simulate(page, 10_000_000);
  await expect(page.locator(".rates strong").first()).toContainText("%");
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled: these are the odds so far.")).toBeVisible();
  await page.getByLabel("Seed").fill("2");
  await page.getByLabel("Seed").press("Enter");
  await expect(page.getByText("from before your last change")).toBeVisible();
});

test.describe(() => {
  test.use({ refusals: true, viewport: { width: 390, height: 800 }, contextOptions: { reducedMotion: "reduce" } });

  test("a saved fight on a board opens still, explains a hit, and saves again", async ({ page, liza }, info) => {
    const file = info.outputPath("fight.json");
    liza("replay", "tft/boards", "--explain", "--save", file);
    const saved = JSON.parse(readFileSync(file, "utf8")) as Replay;
    await page.goto("/");
    const input = page.locator(".runner input[type=file]");
    await input.setInputFiles({ name: "cut.json", mimeType: "text/plain", buffer: readFileSync(file).subarray(0, 99) });
    await expect(page.getByRole("alert")).toContainText("Cannot open the replay cut.json: it is damaged");
    await input.setInputFiles(file);
    await expect(page.getByRole("img", { name: /^Board: Sentinel 2, 3;/ })).toBeVisible();
    await expect(button(page, "Play")).toBeVisible();

    const log = page.getByRole("group", { name: /^Log of the fight/ });
    await log.press("ArrowDown");
    const first = saved.events.find((event) => event.type === "factor" && event.name === "raw");
    const row = page.locator(".factors > div", { hasText: "raw = amount * (1 + source.damage_amp)" });
    await expect(row.locator("dd")).toHaveText(String(first?.type === "factor" && first.value));
    await log.press("End");
    await expect(log.getByRole("row").last()).toHaveAttribute("aria-current", "true");
    expect(await log.getByRole("row").count()).toBeLessThan(40);
    await expectAccessible(page);

    const [copy] = await Promise.all([page.waitForEvent("download"), button(page, "Save replay").click()]);
    await copy.saveAs(info.outputPath("copy.json"));
    expect(liza("replay", info.outputPath("copy.json"), "--table")).toBe(liza("replay", file, "--table"));
  });
});
