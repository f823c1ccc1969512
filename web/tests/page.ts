// Finding and working the builder's controls.

import type { Locator, Page } from "@playwright/test";
import { test } from "./lab";

export const side = (page: Page, name: string) => page.getByRole("region", { name: `Side ${name}` });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const slots = (unit: Locator, group: string) => unit.getByRole("group", { name: group }).locator(".slot");
export const title = (page: Page) => page.getByRole("heading", { level: 1 });

export async function type(field: Locator, text: string) {
  await field.fill(text);
  await field.press("Enter");
}

/** Saves the scenario, and gives the file. */
export async function download(page: Page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download as TOML").click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
