//! The fragments in the format's and the language's pages, each given what it takes for granted.

use crate::desk::{Desk, items};
use crate::pages::blocks;

fn fragment(beginning: &str) -> String {
    blocks("rules").into_iter().find(|block| block.code.starts_with(beginning)).expect(beginning).code
}

#[test]
fn the_script_strikes_the_two_weakest_without_a_ward() {
    let script = &blocks("language")[0].code;
    let desk = Desk::game(&format!("stat.crit_rate = 1\nstatus.ward = {{}}\nability.volley.hit = '''{script}'''"));
    desk.write("game/damage.toml", fragment("[function.mitigated]")).write(
        "game/tests/volley.toml",
        "[[test]]\nname = 'volley'\nenemies = { a.stats.hp = 30, b.stats.hp = 40, c.stats.hp = 50 }\n\
         do = 'apply(a, ward); cast(volley)'\n\
         expect = ['a.hp == 30 and b.hp == 20 and c.hp == 30 and target.hp == 100', 'mitigated(90, 70, 20) == 60']",
    );
    desk.run("test game --only volley").exits(0);
}

#[test]
fn the_loadout_and_the_lineup_fight() {
    let desk = Desk::game(
        "game.limit = 8\nstat = { tier = 1, level = 1 }\npreset.rat = {}\npreset.boxer.abilities = []\n\
         defaults.ability = { slot = 'spells', values = { rank = 1, tier = 1 } }\n\
         [ability]\nmend = {}\nspark.tags = 'attack'\nfireball = { tags = 'attack', hit = 'target.hp -= 10 * rank' }",
    );
    desk.write("game/loadout.toml", fragment("[slots.")).write("game/cellar.toml", fragment("[lineup."));
    desk.write("run.toml", "rules = 'game'\nside = [{ unit = [{ preset = 'mage' }] }, { lineup = 'cellar' }]");
    // Two rats are worth a fireball, and one a spark.
    let told = desk.run("replay run.toml").says(&["Rat King", "-30"]).out;
    assert!(told.to_lowercase().contains("uses spark"), "{told}");
}

#[test]
fn the_words_the_test_and_the_scenario_fit_gen5() {
    let desk = Desk::new();
    desk.write("mine/rules.toml", "extends = 'gen5'").write("mine/words.toml", fragment("[word]"));
    desk.write("mine/tests/ember.toml", fragment("[[test]]"));
    assert_eq!(items(&desk.json("test mine --only Ember")["tests"]).len(), 1);
    desk.write("duel.toml", fragment("rules = \"gen5\"") + &fragment("[ability.blue_flame]"));
    desk.run("replay duel.toml --set unit.fox.abilities=[blue_flame]").exits(0).says(&["uses Blue Flame"]);
}
