import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, expectAccessible, test as base } from "./lab";
import { button, side, type } from "./page";

// The first side always strikes first, and a boxer falls at 100 damage.
const rules = (hit: string) => `
game = { round = "round", ties = "listed", limit = 50 }
clock.round.of = "field"
clock.bell = { of = "field", every = 1, do = "step(field, round); for u in units { decide(u); perform(u) }" }
pool.hp = { default = 100, vital = true }
stat.atk = { name = "Attack", default = 10 }
ability.jab.hit = "${hit}"
preset.boxer.abilities = ["jab"]
`;

const duel = (atk: number) => `
rules = ".."
side = [{ unit = { preset = "boxer" } }, { unit = { preset = "boxer", stats.atk = ${atk} } }]
`;

const test = base.extend<{ folder: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "ring"));
    mkdirSync(join(folder, "scenarios"));
    writeFileSync(join(folder, "rules.toml"), rules("target.hp -= source.atk"));
    writeFileSync(join(folder, "scenarios/duel.toml"), duel(20));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  serve: ({ folder }, use) => use(["--rules", folder]),
});

test("a save runs the odds again, and a broken one is shown while the last good rules stay", async ({
  page,
  folder,
}) => {
  const save = (file: string, content: string) => writeFileSync(join(folder, file), content);
  const [rates, mistake] = [page.locator(".rates strong"), page.locator(".broken-save")];
  const [firstWins, secondWins] = [
    [/^100/, /^0/],
    [/^0/, /^100/],
  ];
  await page.goto("/");
  await page.getByLabel("Fights", { exact: true }).fill("20");
  await button(page, "Simulate").click();
  await expect(rates).toHaveText(secondWins);

  save("rules.toml", rules("target.hp -= 30 - source.atk"));
  await expect(rates).toHaveText(firstWins);

  save("rules.toml", rules("target.hp -= source.atkk"));
  await expect(mistake).toContainText(/rules\.toml, line 7.*Did you mean atk\?/);
  await expect(mistake).toBeInViewport();
  await expectAccessible(page);
  await page.reload();
  await button(page, "Simulate").click();
  await expect(rates).toHaveText(firstWins);
  await expect(mistake).toBeVisible();

  save("rules.toml", rules("target.hp -= source.atk"));
  await expect(mistake).toBeHidden();
  await expect(rates).toHaveText(secondWins);

  // The scenario follows its file, until it is changed on the page.
  const attack = side(page, "B").getByLabel("Attack", { exact: true });
  save("scenarios/duel.toml", duel(5));
  await expect(attack).toHaveValue("5");
  await expect(rates).toHaveText(firstWins);
  await type(attack, "40");
  await expect(page.getByText("from before your last change")).toBeVisible();
  save("scenarios/duel.toml", duel(6));
  await expect(rates).toHaveText(secondWins);
  await expect(attack).toHaveValue("40");
});
