import type { Page } from "@playwright/test";
import { deflateRawSync } from "node:zlib";
import { expect, expectAccessible, test } from "./lab";
import { button, download, side, slots, title, type } from "./page";

async function upload(page: Page, toml: string) {
  await page
    .locator(".toolbar input[type=file]")
    .setInputFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(toml) });
}

interface Shown {
  units: { id: string; abilities: { id: string; values: object }[]; equip: { id: string }[] }[];
}

test("a sheet is filled in, changed from the keyboard, and saved with a card of its own", async ({ page, liza }) => {
  await page.goto("/");
  const [mine, dialog] = [side(page, "A"), page.getByRole("dialog").last()];
  await button(mine, "Berserker: change the preset").click();
  await button(dialog, "Warrior").click();
  await expect(title(page)).toHaveText("Warrior against Paladin");
  await expect(mine.getByLabel("ATK")).toHaveValue(/^\d{3},\d{3}$/);

  const first = slots(mine, "Techniques").first();
  await first.press("Enter");
  await page.keyboard.type("ECLÍPSE");
  await expect(button(dialog, "Eclipse Slash")).toHaveAccessibleDescription(/class's own tier or a lower one/);
  await expect(button(dialog, "Eclipse Slash")).toBeDisabled();
  await expectAccessible(page);
  await type(dialog.getByLabel("Rank"), "40");
  await expect(dialog.getByRole("alert")).toContainText("a whole number from 1 to 34");
  await type(dialog.getByLabel("Rank"), "18");
  await button(dialog, "Move later").press("Enter");
  await page.keyboard.press("Escape");
  await expect(first).toBeFocused();
  await expect(slots(mine, "Techniques").nth(1)).toContainText("Rank 18");

  await slots(mine, "Charms").first().click();
  await button(dialog, "Edit or copy Crit Mastery").click();
  await type(dialog.getByLabel("Crit DMG"), "100");
  await dialog.getByLabel("As a new card").fill("<b>Lucky</b>");
  await button(dialog, "Make the card").click();
  await expect(slots(mine, "Charms").first()).toContainText("<b>Lucky</b>");
  await button(mine, "Save this sheet").click();
  await type(dialog.getByLabel("Name"), "Mine");

  await page.getByLabel("Scenario", { exact: true }).selectOption("mirror");
  await expect(title(page)).toContainText("twin");
  await page.reload();
  await button(side(page, "B"), /change the preset/).click();
  await button(dialog, "Mine").click();
  await button(side(page, "B"), "Whole sheet").click();
  // The sheet's own 94.3%, the Warrior's Crit Mastery at 36%, and the copy's 100%.
  await expect(dialog.getByLabel("Crit DMG", { exact: true })).toHaveAccessibleDescription("230.3% in the fight");
  await page.keyboard.press("Escape");
  const [card] = JSON.parse(liza("show", await download(page), "--json")) as Shown[];
  expect(card?.units[1]?.equip[0]?.id).toBe("my_b_lucky_b");
  expect(card?.units[1]?.abilities[1]?.values).toEqual({ rank: 18 });
});

test("a link carries the scenario to another browser, and a bad one keeps what was there", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  const attack = side(page, "B").getByLabel("ATK");
  await attack.fill("lots");
  for (const run of ["Simulate", "Watch a fight"]) {
    await button(page, run).click();
    await expect(attack).toBeFocused();
  }
  await expect(page.getByText("Correct “ATK” first")).toBeVisible();
  await expect(attack).toHaveAccessibleDescription(/Type a number/);
  await expect(attack).toHaveValue("lots");
  await expect(page.locator(".rates, .watch")).toHaveCount(0);
  await type(attack, "2.01M");
  await expect(attack).toHaveValue("2,010,000");
  await type(attack, "123.456k");
  await button(page, "Share").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(attack).toHaveValue("123,456");
  for (const [bad, cause] of [
    [link.slice(0, -12), "cut short or damaged"],
    [link.replace("s=1.", "s=2."), "a newer Liza"],
  ] as const) {
    await button(page, "Who wins?").click();
    await page.goto(bad);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByRole("alert")).toBeInViewport();
    await expect(attack).toHaveValue("123,456");
  }
});

test.describe(() => {
  test.use({ refusals: true });

  test("a link with a card that the game lacks opens with the error at its slot", async ({ page }) => {
    const unit = (id: string, abilities: string[]) => [{ id, preset: "ninetales", abilities }];
    const side = [
      { name: "A", unit: unit("left", ["ember"]) },
      { name: "B", unit: unit("right", ["ember", "splash"]) },
    ];
    await page.goto(`/#/build?s=1.${deflateRawSync(JSON.stringify({ rules: "gen5", side })).toString("base64url")}`);
    const right = page.getByRole("region", { name: "Side B" });
    await expect(right.getByRole("alert")).toContainText("Unknown ability splash");
    await right.locator(".slot.faulty").click();
    await button(page, "Empty the slot").click();
    await expect(title(page)).toHaveText("Ninetales against Ninetales");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("a bad upload opens beside its error, and can be mended and undone", async ({ page }) => {
    const toml = (preset: string) =>
      `rules = "gen5"\nname = "<i>Mine</i>"\n[[side]]\nunit = [{ preset = "${preset}" }]\n[[side]]\nunit = [{ preset = "venusaur" }]\n`;
    await page.goto("/");
    await upload(page, toml("ninetails"));
    const dialog = page.getByRole("dialog", { name: "mine.toml" });
    await expect(dialog.getByRole("alert")).toContainText(/Unknown preset ninetails.*line 4.*Did you mean ninetales/);
    await expect(dialog.getByRole("textbox")).toHaveValue(toml("ninetails"));
    await expect(page.locator("h1")).toHaveText("Berserker against Paladin");
    await dialog.getByRole("textbox").fill(toml("ninetales"));
    await button(dialog, "Apply").click();
    await expect(title(page)).toHaveText("<i>Mine</i>");
    await button(page, "Undo").click();
    await expect(title(page)).toHaveText("Berserker against Paladin");
  });
});

test("on a phone, the language and the theme switch and are remembered", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/");
  await button(page, "Español").click();
  await button(page, "Tema oscuro").click();
  await expect(page.getByRole("button", { name: /Tajo de Eclipse/ })).toBeVisible();
  await page.reload();
  await expect(title(page)).toHaveText("Berserker contra Paladín");
  await expect(page.locator("html[lang=es][data-theme=dark]")).toBeAttached();
  const attack = page.getByRole("region", { name: "Bando A" }).getByLabel("ATQ");
  await type(attack, "1,5 mil");
  await expect(attack).toHaveValue("1500");
  await type(attack, "468.000,5");
  await expectAccessible(page);
  await button(page, "English").click();
  await expect(side(page, "A").getByLabel("ATK")).toHaveValue("468,000.5");

  await page.getByLabel("Mode").selectOption("team");
  await expect(page.getByLabel("Scenario", { exact: true })).toHaveValue("team");
  await page.getByLabel("Mode").selectOption("duel");
  await expect(title(page)).toHaveText("Berserker against Paladin");
});
