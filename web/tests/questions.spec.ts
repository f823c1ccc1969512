import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import type { Comparison, Duels, Optimum } from "../src/api/types/lab";
import { expect, expectAccessible, test } from "./lab";

const answer = (page: Page) => page.getByRole("region", { name: "Answer" });
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

async function open(page: Page, game: string, scenario: string) {
  await page.goto("/#/lab");
  await page.getByLabel("Game", { exact: true }).selectOption(game);
  await page.getByLabel("Scenario", { exact: true }).selectOption(scenario);
}

/** By the keyboard: Enter in a field asks. */
async function ask(page: Page, fights: number) {
  const field = page.getByLabel(/fights for/i);
  await field.fill(String(fights));
  await field.press("Enter");
  await expect(answer(page)).toHaveAttribute("aria-busy", "false");
}

const choose = (page: Page, question: string) => page.getByRole("link", { name: question }).click();

async function tick(page: Page, list: string, names: string[]) {
  await page.getByRole("button", { name: list }).click();
  for (const name of names) await page.getByRole("checkbox", { name, exact: true }).check();
  await page.getByRole("button", { name: "Done" }).click();
}

test("optimise, apply and undo", async ({ page, liza }) => {
  await open(page, "sword-x-staff", "duel");
  await choose(page, "Best build");
  await tick(page, "What I own", ["Crit Mastery", "Falko"]);
  await page.getByLabel("Changes").selectOption("1");
  await ask(page, 50);

  const options = ["--unit", "berserker", "--own", "crit_mastery,falko", "--swaps", "1", "-n", "50", "--json"];
  const { best } = JSON.parse(liza("optimize", "sword-x-staff/duel", ...options)) as Optimum;
  await expect(answer(page)).toContainText(`The best build wins ${percent(best.win_rate)}`);
  await expectAccessible(page);

  const before = page.url();
  await page.getByRole("button", { name: "Apply this build" }).click();
  await page.getByRole("link", { name: "See it fight" }).click();
  const cards = [...best.abilities, ...best.equip].map((it) => it.name);
  await expect(page.locator(".slot").filter({ hasText: new RegExp(cards.join("|")) })).toContainText(cards);
  await page.goBack();
  await page.getByRole("button", { name: "Undo: Berserker" }).click();
  await expect(page).toHaveURL(before);
});

test("the other questions", async ({ page, liza }) => {
  await open(page, "gen5", "reference");
  const choice = page.getByRole("group", { name: "Choice A" });
  await choice.getByLabel("What").selectOption({ label: "HP" });
  await choice.getByLabel("Instead of").fill("lots");
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(choice.getByRole("alert")).toContainText("Type a number");
  await choice.getByLabel("Instead of").fill("300");
  await ask(page, 200);
  const command = liza("compare", "gen5/reference", "--with", "unit.ninetales.hp=300", "-n", "200", "--json");
  const { rate } = (JSON.parse(command) as Comparison).variants[0]!;
  await expect(answer(page)).toContainText(`Ninetales would win ${percent(rate.win_rate)}`);

  await choose(page, "Which stat is worth most?");
  await page.getByLabel("Raise each by").fill("30");
  await ask(page, 200);
  await expect(answer(page)).toContainText("is worth most");

  await choose(page, "How much do I need?");
  await page.getByLabel("should win").fill("50");
  await ask(page, 200);
  await expect(answer(page)).toContainText("Ninetales wins 50% with HP (Ninetales) at");

  await choose(page, "What if…?");
  await page.getByLabel("Fights for").fill("9000000");
  await page.getByRole("button", { name: "Try the range" }).click();
  await expect(page.getByRole("alert")).toContainText("the web lab plays up to 10000000");
  await page.getByLabel("Fights for").fill("400000");
  await page.getByRole("button", { name: "Try the range" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled")).toBeVisible();
  await ask(page, 50);
  await page.getByRole("button", { name: "Apply: HP (Ninetales) at 200" }).click();
  await expect(page.getByText("It is 200 now.")).toBeVisible();

  // An earlier answer says that it is out of date, and can still be applied and undone.
  await choose(page, "Which is better?");
  await expect(answer(page)).toContainText("The scenario has changed");
  await page.getByRole("button", { name: "Apply: B" }).click();
  await page.getByRole("button", { name: "Undo: B" }).click();
  await expect(choice.getByLabel("Instead of 200")).toHaveValue("300");

  await choose(page, "Everyone against everyone");
  await ask(page, 50);
  await page.getByRole("button", { name: "Español" }).click();
  const { presets } = JSON.parse(liza("matrix", "gen5", "-n", "50", "--json")) as Duels;
  await expect(page.getByRole("region", { name: "Respuesta" })).toContainText(`${presets[0]?.name} domina`);
  await expectAccessible(page);
  await page.getByRole("button", { name: /: Venusaur, Ninetales$/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Venusaur contra Ninetales");
});

test("a question counts the wins of the side that is picked", async ({ page }) => {
  await open(page, "gen5", "reference");
  await choose(page, "What if");
  await page.getByLabel("Whose wins count").selectOption({ label: "Venusaur" });
  const asked = page.waitForRequest("**/api/lab/sweep");
  await ask(page, 50);
  expect((await asked).postDataJSON()).toMatchObject({ question: { side: "2" } });
  await expect(answer(page)).toContainText("Venusaur wins");
  await expect(answer(page)).not.toContainText("Ninetales wins");
});

test("a name stays text in a page and in a spreadsheet", async ({ page }) => {
  const name = '=1+1,"<b>"';
  const side = ["a", "b"].map((id) => ({ name: id, unit: [{ id, preset: "ninetales" }] }));
  const scenario = { rules: "gen5", preset: { mine: { like: "ninetales", name } }, side };
  await page.goto(`/#/lab/matrix?s=1.${deflateRawSync(JSON.stringify(scenario)).toString("base64url")}`);
  await ask(page, 2);
  await expect(answer(page).getByRole("columnheader", { name })).toBeVisible();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "CSV" }).click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain(`\r\n"mine","'=1+1,""<b>""",,,`);
});
