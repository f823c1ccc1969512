import type { Page, WebSocketRoute } from "@playwright/test";
import type { Replay } from "../src/api/types/replay";
import { expect, expectAccessible } from "./lab";
import { enter, formParty, knock, test } from "./lobby";
import { button, title, type } from "./page";

const messages = (page: Page) => page.getByRole("log", { name: "Messages" });
const say = (page: Page, text: string) => type(page.getByLabel("Message", { exact: true }), text);
const command = (page: Page, line: string) => type(page.getByLabel("Command"), line);

test.describe("on a fast clock", () => {
  test.use({ hosting: { words: ["--speed", "100"] } });

  test("a party of three finishes a dungeon, and a fourth player is kept out", async ({ visitor, links, liza }) => {
    const outsider = await visitor();
    const heard = new Set<string>();
    outsider.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => heard.add((JSON.parse(String(payload)) as { type: string }).type)),
    );
    const [host, bea, cruz] = await Promise.all([
      enter(await visitor(), links.host, "Ana"),
      enter(await visitor(), links.guests, "Bea"),
      enter(await visitor(), links.guests, "Cruz"),
      enter(outsider, links.guests, "Dani"),
    ]);
    await expect(outsider.getByRole("link", { name: "DOMsters" })).toHaveCount(0);
    await formParty(host, { Bea: bea, Cruz: cruz });
    await expect(button(bea, /^Enter/)).toHaveCount(0);
    await expect(bea.locator(".barred .lock")).toContainText("Your character is not allowed");
    await button(host, "Enter together: Catacombs").click();
    for (const page of [host, bea, cruz]) await expect(page.locator(".outcome")).toContainText(/\+[1-9]\d* EXP/);

    const [file] = await Promise.all([bea.waitForEvent("download"), button(bea, "Save replay").click()]);
    const path = test.info().outputPath(file.suggestedFilename());
    await file.saveAs(path);
    const { sides, winner } = JSON.parse(liza("replay", path, "--json")) as Replay;
    expect(sides[0]!.units.map(({ name }) => name.en)).toEqual(["Ana", "Bea", "Cruz"]);
    await expect(bea.locator(".outcome h2")).toHaveText(winner === sides[0]!.name ? "Dungeon cleared!" : "Defeated");

    // Messages keep their order, so whatever the fight had leaked has come by now.
    await say(cruz, "again?");
    await expect(messages(outsider)).toContainText("again?");
    expect([...heard].sort()).toEqual(["chat", "lobby", "sheet", "welcome"]);

    const [earned, fresh] = [await bea.locator(".top").innerText(), await outsider.locator(".top .exp").innerText()];
    expect(earned).not.toContain(fresh);
    await button(bea, "Back to the camp").click();
    await bea.reload();
    await expect(bea.locator(".top")).toHaveText(earned, { useInnerText: true });

    await button(outsider, "Enter alone: Catacombs").click();
    await expect(outsider.locator(".near .fighter .name b")).toHaveText(["Dani"]);
  });

  test("a challenge is fought with an export against a starter", async ({ visitor, links, liza }) => {
    const [ana, bea] = await Promise.all([
      enter(await visitor(), links.guests, "Ana"),
      enter(await visitor(), links.guests, "Bea"),
    ]);
    await ana.keyboard.press("o");
    await button(ana, "Challenge Bea to DOMsters, 1v1").click();
    await ana.getByRole("tab", { name: "Bring your own" }).click();
    const open = (text: string) =>
      ana.locator("input[type=file]").setInputFiles({ name: "mine.json", mimeType: "", buffer: Buffer.from(text) });
    const [own, dialog] = [liza("domsters", "export"), ana.getByRole("dialog")];
    await open("[]");
    await expect(dialog).toContainText("“mine.json” is not a DOMsters export");
    await open(own.replace(/"level": \d+/, '"level": 999'));
    await expect(dialog).toContainText("Domi is not legal");
    await open(`\ufeff${own.replaceAll("\n", "\r\n")}`);
    await button(dialog, /Domi/).click();
    await button(dialog, "Fight").click();
    await expect(ana.getByText("Waiting for Bea")).toBeVisible();

    await button(bea, "Pick a team").click();
    await bea.locator(".beast").first().click();
    await button(bea, "Fight").click();
    await expect(bea.getByRole("group", { name: "Ana" })).toContainText("Domi");
    const verdicts = await Promise.all([ana, bea].map((page) => page.locator(".outcome h2").innerText()));
    expect(verdicts.sort()).toEqual(["You lose", "You win!"]);
  });
});

test.describe("on a slow clock", () => {
  test.use({ hosting: { words: ["--speed", "0.5"] } });

  test("keys aim and use skills, and a lost line mends itself", async ({ visitor, links }) => {
    const ana = await visitor();
    let line: WebSocketRoute | undefined;
    await ana.routeWebSocket(/socket/, (page) => void (line = page.connectToServer()));
    const [bea] = await Promise.all([enter(await visitor(), links.guests, "Bea"), enter(ana, links.guests, "Ana")]);
    await ana.keyboard.press("c");
    await expect(ana.locator(".item", { hasText: "Vitality" })).toContainText("Gives HP");
    await button(ana, "Raise Vitality").click();
    await expect(ana.locator(".vitals dl")).toContainText("HP23");
    await expectAccessible(ana);
    await ana.keyboard.press("c");
    await formParty(ana, { Bea: bea });
    await button(ana, "Enter together: Catacombs").click();

    const toss = button(ana, "Rock Toss");
    await expect(toss).toBeEnabled();
    await ana.keyboard.press("e");
    await expect(button(ana, /^Target /).nth(1)).toHaveAttribute("aria-pressed", "true");
    await ana.keyboard.press((await toss.getAttribute("aria-keyshortcuts"))!);
    await expect(toss.locator(".tile")).toHaveText(/\d/);
    await expect(ana.locator(".fighter", { has: ana.locator(".threat.most") })).toContainText("Ana");

    const first = line!;
    await first.close();
    await expect.poll(() => line !== first).toBe(true);
    await expect(ana.getByText("Reconnecting")).toHaveCount(0);
    await expect(toss).toBeEnabled();
    await ana.setViewportSize({ width: 360, height: 740 });
    await expectAccessible(ana);
  });
});

test.describe("with a password", () => {
  test.use({ hosting: { words: ["--password", "sesame"] } });

  test("chat stays text, a player mutes, and the host's console rules", async ({ visitor, links }) => {
    const [name, markup] = ["<img src=x onerror=f()>", "<b>o'clock</b><script>f()</script>"];
    const [host, guest] = [await enter(await visitor(), links.host, "Ana"), await visitor()];
    expect(host.url()).not.toContain("host=");
    await knock(guest, links.host.replace(/host=\w+/, `host=${"0".repeat(32)}`), name);
    await expect(guest.getByText("link is from an earlier run")).toBeVisible();
    await guest.reload();
    await knock(guest, links.guests, name);
    await expect(guest.getByRole("alert")).toHaveText("This lobby needs a password");
    await type(guest.getByLabel("Password"), "barley");
    await expect(guest.getByRole("alert")).toHaveText("That is not the password");
    await type(guest.getByLabel("Password"), "sesame");
    await say(guest, markup);
    await expect(messages(host)).toHaveText(`${name} ${markup}`);
    await expect(host.locator(".lobby").locator("img, script, .said b")).toHaveCount(0);

    // It holds all three menus' keys.
    await host.keyboard.press("t");
    await host.keyboard.type("o'clock\n");
    await expect(messages(guest)).toContainText("Ana o'clock");
    await expect(host.getByRole("dialog")).toHaveCount(0);

    await button(host, `Mute ${name}`).click();
    await expect(messages(host)).toHaveText("Ana o'clock");
    await say(guest, "unheard");
    await expect(messages(guest)).toContainText("unheard");
    await button(host, `Unmute ${name}`).click();
    await expect(messages(host)).toContainText(markup);
    await expect(messages(host)).not.toContainText("unheard");
    await say(host, "/help");
    await expect(host.getByRole("log", { name: "Answers" })).toContainText("/clearbanlist");
    await host.keyboard.press("Escape");
    await host.getByLabel("Streamer mode").click();
    await expect(guest.getByLabel("Message", { exact: true })).toHaveCount(0);

    await guest.keyboard.press("'");
    await host.keyboard.press("'");
    await command(host, "/who");
    await expect(host.getByRole("log", { name: "Answers" })).toContainText(`[1] ${name}`);
    await command(host, "/shutdown 600");
    await expect(guest.getByRole("timer")).toHaveText(/^(10:00|9:\d\d)$/);
    await expect(guest.getByRole("dialog")).toHaveCount(0);
    await command(host, "/cancelsd");
    await expect(guest.getByRole("timer")).toHaveCount(0);
    for (const [line, heading, cure] of [
      ["/kick 1", "You were kicked", "/who"],
      ["/ban 2", "You are banned", "/clearbanlist"],
      ["/shutdown", "The lobby is shut down", "/starthost"],
    ] as const) {
      await command(host, line);
      await expect(guest.getByRole("alert")).toContainText(heading);
      const answers = host.locator(".console .answer");
      const before = await answers.count();
      await command(host, cure);
      await expect(answers.nth(before)).toBeVisible();
      await button(guest, "Join").click();
      await expect(title(guest)).toContainText(name);
    }
  });
});
