import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Report } from "../src/api/types/report";
import { expect, expectAccessible, test } from "./lab";
import { button, download, side, slots, type } from "./page";

/** Runs the page's scenario, checks its odds against the command's on the downloaded file, and gives that file. */
async function simulate(page: Page, liza: (...words: string[]) => string, fights: string) {
  await type(page.getByLabel("Fights", { exact: true }), fights);
  await type(page.getByLabel("Seed"), "7");
  await button(page, "Simulate").click();
  await expect(page.getByText(`Fights played: ${fights}`)).toBeAttached();
  const file = await download(page);
  const { sides } = JSON.parse(liza("sim", file, "-n", fights, "--seed", "7", "--json")) as Report;
  const rates = sides.map(({ win_rate }) => `${(win_rate * 100).toFixed(1)}%`);
  await expect(page.getByRole("list", { name: "Win rates" }).locator("strong")).toHaveText(rates);
  return readFileSync(file, "utf8");
}

test("change a Charm, run, and watch the fight", async ({ page, liza, baseURL }) => {
  await page.goto("/");
  await expect(button(page, "Simulate")).toBeVisible();
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.toJSON() as { name: string; encodedBodySize: number }),
  );
  expect(loaded.filter(({ name }) => !name.startsWith(baseURL!))).toEqual([]);
  expect(loaded.reduce((sum, it) => sum + it.encodedBodySize, 0)).toBeLessThan(300 * 1024);

  await slots(side(page, "A"), "Charms").nth(1).click();
  await button(page.getByRole("dialog"), "Counter Blade").click();
  expect(await simulate(page, liza, "200")).toContain('equip = ["blade_of_judgment", "counter_blade",');

  await button(page, "Closest fight").click();
  await button(page, "Pause").click();
  await expect(page.locator(".watch")).not.toContainText("Fallen");
  await page.setViewportSize({ width: 1280, height: 800 });
  const now = page.locator('.log [aria-current="true"]');
  for (const notch of ["200", "400", "600"]) {
    await page.getByLabel("Moment of the fight").fill(notch);
    await expect(now).toBeInViewport({ ratio: 0.9 });
    const bars = await page.locator(".levels b").allInnerTexts();
    expect((await now.getByRole("cell").allInnerTexts()).slice(-2)).toEqual(bars);
  }
  await page.getByLabel("Moment of the fight").press("End");
  await expect(page.locator(".watch")).toContainText("Fallen");
});

test("place a TFT board by dragging, tapping and the keyboard, and run it", async ({ page, liza }) => {
  await page.goto("/");
  await page.getByLabel("Game").selectOption("tft");
  const board = page.getByRole("region", { name: "Board" });
  const cell = (at: string) => board.locator(`[data-cell="${at}"]`);
  await button(board, "Archer, column 1, row 0").dragTo(cell("0,2"));
  await button(board, "Archer, column 0, row 2").press("ArrowDown");
  // The next row is the enemy's.
  await button(board, "Archer, column 0, row 3").press("ArrowDown");
  await button(board, "Archer, column 0, row 3").dragTo(button(board, "Troll, column 3, row 3"));
  await expect(button(board, "Troll, column 0, row 3")).toBeVisible();

  await button(side(page, "B"), "Remove this unit").click();
  await button(side(page, "B"), "Add a unit").click();
  await button(page.getByRole("dialog"), "Archer").click();
  await expect(button(board, /^Archer 2,/)).toBeVisible();
  await cell("6,7").click();
  await expectAccessible(page);

  const toml = await simulate(page, liza, "20");
  expect(toml).toContain('id = "archer"\npreset = "archer"\nat = [3, 3]');
  expect(toml).toContain('name = "Archer 2"\npreset = "archer"\nat = [6, 7]');
  expect(toml).not.toContain("golem");
});
