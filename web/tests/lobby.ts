// A host of the test's own, and players who each have a browser to themselves.

import type { Page } from "@playwright/test";
import { expect, launch, test as lab, watch } from "./lab";
import { button, title } from "./page";

interface Fixtures {
  /** More arguments for `liza host`. */
  hosting: { words: string[] };
  links: { guests: string; host: string };
  /** A page in a new browser, which has not been anywhere. */
  visitor: () => Promise<Page>;
}

export const test = lab.extend<Fixtures>({
  hosting: [{ words: [] }, { option: true }],

  links: async ({ hosting, environment }, use) => {
    const { server, links } = await launch(["host", "--listen", "127.0.0.1:0", ...hosting.words], environment, 2);
    await use({ guests: links[0]!, host: links[1]! });
    server.kill("SIGKILL");
  },

  baseURL: ({ links }, use) => use(links.guests),

  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- The host must outlive its players.
  visitor: async ({ browser, links: _ }, use) => {
    const opened: { page: Page; complaints: string[] }[] = [];
    await use(async () => {
      // Several pages that draw every frame would starve a small machine.
      const context = await browser.newContext({ reducedMotion: "reduce" });
      const complaints = await watch(context, () => false);
      opened.push({ page: await context.newPage(), complaints });
      return opened.at(-1)!.page;
    });
    for (const { page } of opened) await page.context().close();
    expect(
      opened.flatMap((it) => it.complaints),
      "console errors",
    ).toEqual([]);
  },
});

export async function knock(page: Page, link: string, name: string) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

export async function enter(page: Page, link: string, name: string) {
  await knock(page, link, name);
  await expect(title(page)).toContainText(name);
  await expect(page.getByRole("region", { name: "Chat" })).toBeVisible();
  return page;
}

export async function formParty(leader: Page, members: Record<string, Page>) {
  await leader.keyboard.press("o");
  for (const [name, page] of Object.entries(members)) {
    await button(leader, `Invite: ${name}`).click();
    await button(page, "Accept").click();
    await expect(button(leader, `Make leader: ${name}`)).toBeVisible();
  }
  await leader.keyboard.press("o");
}
