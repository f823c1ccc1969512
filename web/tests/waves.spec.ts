import type { Report } from "../src/api/types/report";
import { expect, expectAccessible, test } from "./lab";
import { button, side } from "./page";

test("a dungeon is chosen, its run is the command's, and its waves take the stage in turn", async ({ page, liza }) => {
  await page.goto("/");
  await page.getByLabel("Game", { exact: true }).selectOption("atlyss");
  const lineup = side(page, "B").getByLabel("Ready-made side");
  await expect(lineup).toHaveValue("grove");
  await expect(side(page, "A").getByRole("group", { name: /^(Weapon|Species)$/ })).toContainText("Iron Sword");
  await expect(side(page, "A")).not.toContainText("Scaled to level 0");
  await expect(side(page, "B").getByRole("group", { name: /^(Weapon|Species)$/ })).toContainText("Wild Boar");
  await lineup.selectOption("deep_catacombs");
  await page.getByLabel("Fights", { exact: true }).fill("20");
  await button(page, "Simulate").click();
  const same = ["atlyss/dungeon", "--set", "side.B.lineup=deep_catacombs", "-n", "20", "--json"];
  const seconds = Math.round((JSON.parse(liza("sim", ...same)) as Report).runs[0]!.clear_seconds!);
  await expect(page.getByText(`${Math.floor(seconds / 60)} min ${seconds % 60} s`)).toBeVisible();
  await expect(page.getByRole("img", { name: "Shares within each side" })).toBeVisible();

  await button(page, "Watch a fight").click();
  const monsters = page.locator(".stage-side.far");
  await expect(monsters).toContainText("Wave 1 of 4");
  await expect(monsters.locator(".fighter")).toHaveCount(3);
  await expect(monsters.locator(".flash").first()).toHaveCSS("--tint", "#2f8fe8");
  await expect(page.locator(".stage-side.near .flash")).toHaveCount(0);
  await page.keyboard.press("Space");
  await page.keyboard.press("End");
  await expect(monsters).toContainText("Wave 4 of 4");
  await expect(monsters.locator(".name b")).toHaveText(["Bone Colossus"]);
  await expectAccessible(page);
});
