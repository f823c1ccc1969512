// What a browser kept under the first release, in `tests/stored`, opens whole.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expect, test } from "./lab";
import { test as hosted } from "./lobby";
import { button, side, title } from "./page";

const sample = JSON.parse(readFileSync(new URL("../../tests/stored/browser.json", import.meta.url), "utf8")) as {
  link: string;
  localStorage: Record<string, unknown>;
};

const remember = (page: Page) =>
  page.addInitScript((kept) => {
    for (const [key, value] of Object.entries(kept)) localStorage.setItem(key, JSON.stringify(value));
  }, sample.localStorage);

test("an old scenario, sheet, theme, link and list of cards open", async ({ page }) => {
  await remember(page);
  await page.goto("/");
  await expect(title(page)).toHaveText("Latest duel");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  const attack = (name: string) => side(page, name).getByLabel("Attack", { exact: true });
  await button(side(page, "B"), /change the preset/).click();
  await button(page.getByRole("dialog"), "Old friend").click();
  await expect(attack("B")).toHaveValue("77");
  await expect(side(page, "B")).toContainText("Flare");

  await page.goto(`/${sample.link}`);
  await expect(title(page)).toHaveText("Shared duel");
  await expect(attack("A")).toHaveValue("123");

  await page.goto("/#/lab");
  await page.getByRole("link", { name: "Best build" }).click();
  await expect(page.getByRole("button", { name: "What I own" })).toContainText("Body Slam");
});

hosted("an old name and token are what a host is told", async ({ page, links }) => {
  await remember(page);
  const hello = new Promise((heard) =>
    page.on("websocket", (it) => it.once("framesent", (sent) => heard(sent.payload))),
  );
  await page.goto(links.guests);
  await page.getByLabel("Your name").press("Enter");
  expect(JSON.parse(String(await hello))).toMatchObject({ name: "Ana", token: "Ana".padStart(40, "~") });
});
