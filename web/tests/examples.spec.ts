import { resolve } from "node:path";
import type { Report } from "../src/api/types/report";
import { expect, expectAccessible, test } from "./lab";
import { button, type } from "./page";

const folder = (game: string) => resolve(import.meta.dirname, "../../examples", game);

test.use({ serve: ["--rules", folder("tabletop"), "--rules", folder("monsters")] });

for (const [game, scenario, twin] of [
  ["tabletop", "ambush", "Goblin 2"],
  ["monsters", "rivals", "Cinderpup 2"],
] as const) {
  test(`the ${game} example has odds, a scene and a lab`, async ({ page, liza }) => {
    await page.goto("/");
    await page.getByLabel("Game", { exact: true }).selectOption(game);
    await page.getByLabel("Scenario", { exact: true }).selectOption(scenario);
    await type(page.getByLabel("Fights", { exact: true }), "100");
    await button(page, "Simulate").click();
    const { sides } = JSON.parse(liza("sim", `${folder(game)}/${scenario}`, "-n", "100", "--json")) as Report;
    const rates = sides.map(({ win_rate }) => `${(win_rate * 100).toFixed(1)}%`);
    await expect(page.getByRole("list", { name: "Win rates" }).locator("strong")).toHaveText(rates);

    await button(page, "Closest fight").click();
    await button(page, "Pause").click();
    await page.getByLabel("Moment of the fight").press("End");
    await expect(page.locator(".watch")).toContainText("Fallen");
    await expect(page.locator(".watch")).toContainText(twin);
    await expectAccessible(page);

    await page.getByRole("link", { name: "Lab", exact: true }).click();
    await page.getByRole("link", { name: "Which stat is worth most?" }).click();
    await page.getByLabel("Raise each by").fill("100");
    await type(page.getByLabel(/fights for/i), "200");
    await expect(page.getByRole("region", { name: "Answer" })).toContainText("worth most");
  });
}
