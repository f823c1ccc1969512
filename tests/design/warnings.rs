//! Each warning of `liza check`: where it is given, and the nearest cases where it is not.

use crate::desk::{Desk, SIDES, has, items, liza};
use serde_json::Value;

/// The key of each warning, and its line in the patch, whose first line is 1.
fn warnings_of(desk: &Desk, target: &str) -> Vec<String> {
    let told = |it: &Value| match (it["key"].as_str().unwrap(), it["file"].as_str().unwrap()) {
        (key, "game/rules.toml") => format!("{key}:{}", it["line"].as_u64().unwrap() - 1),
        (key, file) => format!("{key} in {file}"),
    };
    items(&desk.json(&format!("check {target}"))["warnings"]).iter().map(told).collect()
}

#[track_caller]
fn warns(patch: &str, expected: &[&str]) {
    assert_eq!(warnings_of(&Desk::game(patch), "game"), expected);
}

#[track_caller]
fn is_quiet(patch: &str) {
    warns(patch, &[]);
}

const KICK: &str = "ability.kick.hit = 'target.hp -= 30'";

#[test]
fn an_ability_that_nobody_has() {
    warns(KICK, &["never_cast.ability.kick:1"]);
    warns(&format!("{KICK}\nability.jab.if = 'ability != kick and ready(kick)'"), &["never_cast.ability.kick:1"]);
    warns("ability.kick.hit = 'cast(kick)'", &["never_cast.ability.kick:1"]);

    is_quiet(&format!("{KICK}\npreset.kicker.abilities = ['kick']"));
    is_quiet(&format!("{KICK}\nability.jab.finish = 'cast(kick)'"));
    is_quiet(&format!("{KICK}\nability.jab = {{ values.next = 'kick', finish = 'cast(next)' }}"));
    is_quiet(&format!("{KICK}\n[mode.boxing]\n[mode.brawl]\ngame.abilities = ['kick']"));
    // A player may put it in a slot, and a patch need not tidy the rules beneath it.
    is_quiet(&format!("{KICK}\nslots.moves = {{ holds = 'abilities', count = 2 }}\ndefaults.ability.slot = 'moves'"));
    is_quiet(&format!("{KICK}\npreset.boxer.abilities = ['kick']"));
}

#[test]
fn an_ability_that_is_never_chosen() {
    let both = format!("{KICK}\npreset.boxer.abilities = ['jab', 'kick']\n");
    let ran = Desk::game(&both).run("check game").exits(0);
    has(&ran.err, &["`kick` was never cast in 1000 fights of `game/mirror`", "`jab` is always ready"]);

    is_quiet(&format!("{both}ability.jab.cooldown = 2"));
    // Once in 200 fights: a glance would miss it.
    let rare = "variable.lucky = false\nability.jab.if = 'not source.lucky'";
    is_quiet(&format!("{both}{rare}\ngame.start = 'for u in units {{ u.lucky = chance(luck, 0.0025) }}'"));
    // Another scenario casts it, and this one alone does not.
    let desk = Desk::game(&both);
    desk.write("game/scenarios/wild.toml", format!("rules = '..'\npreset.boxer.policy = 'random'\n{SIDES}"));
    assert_eq!(warnings_of(&desk, "game"), [""; 0]);
    assert_eq!(warnings_of(&desk, "game/mirror"), ["never_cast.ability.kick:1"]);
}

#[test]
fn a_status_that_nothing_applies() {
    let daze = "status.daze.add.atk = -1\n";
    warns(&format!("{daze}ability.jab.if = 'not source.has(daze)'"), &["never_applied.status.daze:1"]);
    is_quiet(&format!("{daze}ability.jab.finish = 'apply(target, daze)'"));
    is_quiet(&format!(
        "{daze}table.odd = {{ type = 'status', rows = ['daze'] }}\nability.jab.finish = 'apply(target, odd[1])'"
    ));
    is_quiet("equipment.gloves.add.atk = 1");
}

#[test]
fn a_trigger_whose_hook_nothing_raises() {
    let thorns = "equipment.thorns.on.hurt = 'event.source.hp -= 1'\nhook.hurt = {}\n";
    let raising = "procedure.wound = { takes = 'who: unit', do = 'raise hurt(who)' }\n";
    warns(thorns, &["never_fires.equipment.thorns.hurt:1"]);
    warns(&format!("{thorns}{raising}"), &["never_fires.equipment.thorns.hurt:1"]);
    warns("equipment.spurs.on.moved = 'bearer.hp += 1'", &["never_fires.equipment.spurs.moved:1"]);

    is_quiet(&format!("{thorns}{raising}ability.jab.finish = 'wound(target)'"));
    is_quiet(&format!("{thorns}[mode.soft]\n[mode.hard]\nability.jab.finish = 'raise hurt(target)'"));
    is_quiet("equipment.will.on.death = 'event.source.hp -= 1'");
}

#[test]
fn a_trigger_whose_condition_never_holds() {
    let worn = |condition: &str, more: &str| {
        format!(
            "equipment.rage.on.cast = {{ if = '{condition}', do = 'bearer.hp += 1' }}\npreset.boxer.equip = 'rage'\n{more}"
        )
    };
    let expected = &["never_fires.equipment.rage.cast:1"];
    warns(&worn("bearer.hp < 0.3", "equipment.rage.on.start = 'bearer.hp -= 1'"), expected);
    warns(&worn("bearer.hp < 0.3", "equipment.rage.quiet = true"), expected);
    is_quiet(&worn("bearer.hp < 30", ""));
    is_quiet(&worn("bearer.hp < 30", "equipment.rage.quiet = true"));
    // Borne in about 5 fights of 1000, which is too few to judge it by.
    is_quiet(
        "status.gift.on.cast = { if = 'bearer.hp > 100', do = 'bearer.hp += 1' }
        game.start = 'if chance(luck, 0.005) { apply(pick(u in units), gift) }'",
    );
}

#[test]
fn a_stat_or_an_option_that_nothing_reads() {
    warns(
        "stat.luck = 3\nequipment.clover.add.luck = 1\noption.rain = false",
        &["unread.stat.luck:1", "unread.option.rain:3"],
    );
    is_quiet("stat.luck = 3\noption.rain = false\nability.jab.if = 'source.luck > 0 or option.rain'");
    is_quiet("stat.luck = 3\npolicy.hopeful.highest = 'source.luck'");
    is_quiet("stat.luck = 3\nstat.rating.formula = 'unit.luck * 2'");
    is_quiet("stat.luck = { unmodelled = 'It finds loot.' }\npool.mana.default = 5");
    is_quiet("stat.luck = 3\n[mode.fair]\n[mode.wild]\nability.jab.hit = 'target.hp -= source.atk + source.luck'");
}

#[test]
fn a_value_that_nothing_reads() {
    warns(
        "ability.jab.values.power = 40\nrule.ring.values.ropes = 4",
        &["unread.ability.jab.power:1", "unread.rule.ring.ropes:2"],
    );
    warns("ability.jab.values.cooldown = 2", &["unread.ability.jab.cooldown:1"]);
    let (shared, kick) = ("defaults.ability.values.tier = 1\n", "game.abilities = 'kick'\nability.kick");
    warns(&format!("{shared}{kick}.values.tier = 2"), &["unread.defaults.ability.tier:1"]);

    is_quiet("ability.jab = { values.power = 40, hit = 'target.hp -= power + source.atk', cooldown = 1, range = 2 }");
    is_quiet(&format!("{shared}function.tier_now.gives = 'ability.tier'"));
    // The heir has no use for what it inherits, but its parent has.
    is_quiet(&format!(
        "ability.jab = {{ values.least = 0, if = 'source.hp > least' }}\n{kick} = {{ like = 'jab', if = false }}"
    ));
}

#[test]
fn a_chance_that_is_impossible_as_written() {
    let kick = |accuracy: &str, hit: &str| {
        format!(
            "ability.kick.values.accuracy = {accuracy}\nability.kick.hit = '{hit}'\npreset.kicker.abilities = 'kick'\n"
        )
    };
    let direct = "if chance(aim, accuracy) { target.hp -= 1 }";
    let ran = Desk::game(&kick("90", direct)).run("check game").exits(0);
    has(&ran.err, &["the roll `aim` is given a chance of 90", "rules.toml:2:32", "did you mean 0.9?"]);
    warns(&kick("0.5", "if chance(aim, accuracy - 1) { target.hp -= 1 }"), &["chance.aim.kick:2"]);
    let called =
        |body: &str| kick("90", "try(accuracy)") + &format!("procedure.try = {{ takes = 'p', do = '{body}' }}");
    warns(&called("if chance(aim, p) { source.hp += 1 }"), &["chance.aim.kick:1"]);

    is_quiet(&kick("0.9", direct));
    is_quiet(&kick("1", direct));
    is_quiet(&called("if chance(aim, p / 100) { source.hp += 1 }"));
    is_quiet(&called("if p > 1 or chance(aim, p) { source.hp += 1 }"));
    is_quiet(&called("if p > 1 { return }; if chance(aim, p) { source.hp += 1 }"));
    is_quiet(&called("p /= 100; if chance(aim, p) { source.hp += 1 }"));
}

#[test]
fn a_chance_that_is_impossible_in_a_fight() {
    let jab = |odds: &str| {
        format!("ability.other.hit = 'if chance(crit, source.hp / 100) {{ target.hp -= 1 }}'\npreset.other.abilities = 'other'
            ability.jab.finish = 'if chance(crit, {odds}) {{ target.hp -= 1 }}'")
    };
    warns(&jab("source.atk"), &["chance.crit:3"]);
    warns(&jab("source.hp / 100 - 0.5"), &["chance.crit:3"]);
    is_quiet(&jab("source.hp / 100"));
    is_quiet(&jab("clamp(source.atk, 0, 1)"));
}

#[test]
fn a_missing_translation() {
    let named = |id: &str| format!("preset.{id}.name = {{ en = '{id}', es = 'el {id}' }}\n");
    let bilingual = ["a", "b", "c"].map(named).concat();
    warns(&format!("preset.boxer.name.en = 'Boxer'\n{bilingual}"), &["untranslated.preset.boxer.name:1"]);
    warns(&format!("ability.jab.name = {{ en = 'Jab', es = '' }}\n{bilingual}"), &["untranslated.ability.jab.name:1"]);
    warns(&format!("preset.boxer.name = 'Boxer'\n{bilingual}"), &["untranslated.preset.boxer.name:1"]);
    warns(
        &format!("ability.jab.description = 'A quick blow.'\n{bilingual}"),
        &["untranslated.ability.jab.description:1"],
    );
    let desk = Desk::game(&bilingual);
    desk.write("game/scenarios/final.toml", format!("rules = '..'\nname.es = 'La final'\n{SIDES}"));
    assert_eq!(warnings_of(&desk, "game"), ["untranslated.scenario.final.name in game/scenarios/final.toml"]);

    // No name of that section is translated, so they may be proper names.
    is_quiet(&format!("ability.jab.name = 'Jab'\n{bilingual}"));
    is_quiet("ability.jab = { name = 'Directo', description = 'Un golpe.' }\npreset.boxer.name.es = 'Púgil'");
    desk.write("mine/rules.toml", "extends = 'gen5'\nability.ember = { name = 'Spark', description = 'It stings.' }");
    assert_eq!(warnings_of(&desk, "mine"), [""; 0]);
}

#[test]
fn fights_that_mostly_end_at_the_limit() {
    // The boxers fall in round 10.
    warns("game.limit = 9", &["at_limit.mirror:1"]);
    is_quiet("game.limit = 10");
    let sudden = |share| format!("game.limit = 5\ngame.start = 'if not chance(long, {share}) {{ draw(knockout) }}'");
    warns(&sudden(0.6), &["at_limit.mirror:1"]);
    is_quiet(&sudden(0.4));
    is_quiet("game.limit = 5\nending.points = {}\ngame.at_limit = 'win(pick(u in units highest u.hp), points)'");
}

#[test]
fn a_fight_that_faults() {
    warns("\nability.jab.finish = 'source.hp += 1 / (source.hp - 100)'", &["fault.mirror:2"]);
    is_quiet("ability.jab.finish = 'source.hp += 1 / (source.hp + 100)'");
}

#[test]
fn a_ruleset_without_scenarios_is_played_by_its_presets() {
    warns("scenarios = false\ngame.limit = 3", &["at_limit.\"boxer, boxer\":2"]);
}

#[test]
fn strict_fails_until_each_warning_is_meant() {
    let patch = format!("{KICK}\nstat.luck = 3\nstat.charm = 1\ngame.limit = 3\n");
    let desk = Desk::game(&patch);
    let ran = desk.run("check game --lang es").exits(0).says(&["pero sí 4 avisos"]);
    has(
        &ran.err,
        &[
            "aviso: ningún script lee el atributo `luck`",
            "game/rules.toml:3:6",
            "`unread.stat.luck = true` bajo `[meant]`",
        ],
    );
    let failed = desk.run("check game --strict --json").exits(1).json();
    assert_eq!(failed["passed"], false);

    let lines: String =
        items(&failed["warnings"]).iter().map(|it| format!("{} = true\n", it["key"].as_str().unwrap())).collect();
    Desk::game(&format!("{patch}[meant]\n{lines}")).run("check game --strict").exits(0).says(&["✓ no mistakes"]);
    warns(
        &format!("{patch}[meant]\nunread.stat = true\nat_limit = true\nnever_cast.ability.jab = true"),
        &["never_cast.ability.kick:1"],
    );
    Desk::game("meant.unred = true").run("check game").refuses(&["did you mean `unread`?"]);
    Desk::game("meant.unread = 'luck'").run("check game").refuses(&["expected true or false"]);
}

#[test]
fn a_flood_of_one_kind_is_counted_and_hides_no_other() {
    let many: String = (0..500).map(|number| format!("ability.move_{number}.name = 'Move'\n")).collect();
    let checked = Desk::game(&format!("{many}stat.luck = 3")).json("check game");
    assert_eq!((items(&checked["warnings"]).len(), &checked["omitted"]), (21, &480.into()));
    assert_eq!(checked["warnings"][20]["key"], "unread.stat.luck");
}

#[test]
fn the_built_in_rulesets_have_no_warning() {
    for game in liza::Rules::built_in() {
        liza(&format!("check {game} --strict")).exits(0);
    }
}

#[test]
fn the_examples_and_a_new_game_have_no_warning() {
    let desk = Desk::new();
    desk.run("new game").exits(0);
    desk.run("new patch --from gen5").exits(0);
    let example = |name| format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"));
    for game in ["game".into(), "patch".into(), example("tabletop"), example("monsters")] {
        desk.run(&format!("check '{game}' --strict")).exits(0);
    }
}

#[test]
fn a_percent_modifier_written_out_of_100() {
    let ran = Desk::game("equipment.gloves.percent.atk = -30").run("check game").exits(0);
    has(&ran.err, &["`gloves` changes a stat by -3000%", "did you mean -0.3?"]);
    warns("[equipment.gloves]\npercent.atk = 'bonus'\nvalues.bonus = 20", &["percent.equipment.gloves:3"]);

    is_quiet("equipment.gloves.percent.atk = -1");
    is_quiet("equipment.gloves.percent.atk = 2");
    is_quiet("equipment.gloves = { add.atk = 20, multiply.atk = 20 }");
    is_quiet("equipment.gloves = { values.bonus = 20, percent.atk = 'bonus / 100' }");
    is_quiet("equipment.gloves.percent.atk = 20\nmeant.percent.equipment.gloves = true");
}
