// The JSON Schemas under a validator that is not ours. These tests open no page.

import { expect, test } from "@playwright/test";
import Ajv from "ajv";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "smol-toml";

type Kind = "rules" | "scenario" | "tests";

const root = resolve(import.meta.dirname, "../..");
const ajv = new Ajv({ strictKeywords: true, extendRefs: true });

test.beforeAll(() => {
  const liza = process.env.LIZA_BIN ?? join(root, "target/debug/liza");
  for (const kind of ["rules", "scenario", "tests"]) {
    ajv.addSchema(JSON.parse(execFileSync(liza, ["schema", "--print", kind], { encoding: "utf8" })) as object, kind);
  }
});

const mistakes = (kind: Kind, toml: string) => (ajv.validate(kind, parse(toml)) ? "" : ajv.errorsText());

test("every built-in and example file is valid", () => {
  const inside = (folder: string) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) => join(root, folder, file));
  const files = ["rules", "examples", "crates/lab/tests"]
    .flatMap(inside)
    .filter((it) => /^[^.].*\.toml$/.test(basename(it)));
  expect(files.length).toBeGreaterThan(100);
  const refused = files.flatMap((file) => {
    const toml = readFileSync(file, "utf8");
    const kind = "side" in parse(toml) ? "scenario" : basename(dirname(file)) === "tests" ? "tests" : "rules";
    const found = mistakes(kind, toml);
    return found ? [`${file}: ${found}`] : [];
  });
  expect(refused).toEqual([]);
});

const sides = (unit: string) => `rules = "gen5"\nside = [{ unit = [{ ${unit} }] }, {}]`;

// Each is a mistake and the same line mended.
const slips: [Kind, string, string][] = [
  ["rules", "[abilities.jab]", "[ability.jab]"],
  ["rules", "ability.jab.cooldwn = 2", "ability.jab.cooldown = 2"],
  ["rules", "ability.jab.power = 40", "ability.jab.values.power = 40"],
  ["rules", "[ability.'heavy blow']", "[ability.heavy_blow]"],
  ["rules", "ability.jab = true", "ability.jab = false"],
  ["rules", "ability.jab.hits = 3", "ability.jab.hits = [0, 0.2, 0.4]"],
  ["rules", "ability.jab.name = { en = 'Jab', fr = 'Direct' }", "ability.jab.name = { en = 'Jab', es = 'Directo' }"],
  ["rules", "ability.jab.prefer = ['nearest']", "ability.jab.prefer = ['shortest_walk']"],
  ["rules", "status.burn.stacking = 'stacks'", "status.burn.stacking = 'stack'"],
  ["rules", "status.burn.copies = 17", "status.burn.copies = 16"],
  ["rules", "status.burn.on.death = [{ run = 'x' }]", "status.burn.on.death = [{ do = 'x' }]"],
  ["rules", "pool.hp.vital = 'yes'", "pool.hp.vital = true"],
  ["rules", "stat.atk.max = '99'", "stat.atk.max = 99"],
  ["rules", "board.size = [8]", "board.size = [8, 8]"],
  ["rules", "mode.arena.game.limt = 9", "mode.arena.game.limit = 9"],
  ["rules", "meant.unused = true", "meant.unread = true"],
  ["scenario", "side = [{}, {}]", "rules = '..'\nside = [{}, {}]"],
  ["scenario", "rules = '..'\nside = [{}]", "rules = '..'\nside = [{}, {}]"],
  ["scenario", sides("atk = 90"), sides("stats.atk = 90")],
  ["scenario", sides("equipment = ['orb']"), sides("equip = ['orb']")],
  ["tests", "[[test]]\nexpect = 'true'", "[[test]]\nname = 'x'\nexpect = 'true'"],
  ["tests", "[[test]]\nname = 'x'\nrolls.crit = 'no'", "[[test]]\nname = 'x'\nrolls.crit = false"],
];

test("typical mistakes are rejected", () => {
  for (const [kind, wrong, right] of slips) {
    expect(mistakes(kind, wrong), wrong).not.toBe("");
    expect(mistakes(kind, right), right).toBe("");
  }
});
