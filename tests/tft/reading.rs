//! What the importer makes of descriptions, told by the fights that result.

use crate::data::{bolt, champion, file, holds, imported, item, keeper};
use serde_json::{Value, json};

/// The hero casts once at `target`. `beside` is next to that, `far` is not, and `friend` is the hero's ally.
#[track_caller]
fn cast(description: &str, variables: &[(&str, &[f64])], rest: &str) {
    let (desk, _) = imported(&file(&[champion("Hero", description, variables)], &[], &[]));
    let units = "source = { preset = 'hero', stats = { star = 2, ap = 200, attack_speed = 0, mana = 0 }, at = [3, 1] }
        allies.friend = { stats = { idle }, at = [0, 0] }
        target = { stats = { idle }, at = [3, 4] }
        enemies.beside = { stats = { idle }, at = [3, 5] }
        enemies.far = { stats = { idle }, at = [6, 7] }
        cast = 'hero_spell'";
    holds(&desk, "set", &format!("{units}\n{rest}"));
}

#[track_caller]
fn held(description: &str, effects: Value, rest: &str) {
    let (desk, _) = imported(&file(&[bolt("Hero")], &[item("Thing", description, effects)], &[]));
    let units = "source = { preset = 'hero', stats = { crit_chance = 0 }, equip = ['thing'], at = [3, 3] }
        target = { stats = { idle, ad = 100, crit_chance = 0 }, at = [3, 4] }";
    holds(&desk, "set", &format!("{units}\n{rest}"));
}

#[test]
fn damage_takes_its_stars_figure_and_grows_with_ap() {
    let variables: &[(&str, &[f64])] = &[("BaseDamage", &[100.0, 150.0, 225.0]), ("Radius", &[300.0])];
    let expect = "expect = 'tallied(source, magic_damage) == 150 * 2 and target.hp == 4700'";
    cast("Hurls a rock for @ModifiedDamage@ magic damage.", variables, expect);
}

#[test]
fn a_total_with_two_icons_adds_a_multiple_of_ad_to_a_flat_part() {
    let variables: &[(&str, &[f64])] = &[("PercentAD", &[3.0]), ("APDamage", &[10.0, 20.0, 30.0])];
    let expect = "expect = 'tallied(source, physical_damage) == 3 * 75 + 20 * 2'";
    cast("Deal @TotalDamage@&nbsp;(%i:scaleAD%%i:scaleAP%) physical damage.", variables, expect);
}

#[test]
fn each_total_has_a_variable_of_its_own() {
    let description = "Deal @ModifiedBoost@ magic damage. Then deal @ModifiedDamage@ true damage. \
        Then deal @ModifiedEcho@ magic damage.";
    let expect = "expect = 'tallied(source, magic_damage) == 2 * 25 and tallied(source, true_damage) == 2 * 100'";
    cast(description, &[("Damage", &[100.0]), ("ExtraDamage", &[25.0])], expect);
}

#[test]
fn a_description_shows_the_figures_that_were_used() {
    let (desk, _) = imported(&file(&[bolt("Hero")], &[], &[]));
    assert_eq!(desk.json("list set abilities")[0]["description"], "Deal 200/300/450 magic damage to the target.");
}

#[test]
fn an_area_is_hurt_and_stunned() {
    let description =
        "Deal @Damage@ true damage to enemies within 1 hex of the target and Stun them for @Stun@ seconds.";
    let expect = "expect = ['beside.hp == 4800 and far.hp == 5000', 'remaining(beside, stunned) == 1.5']";
    cast(description, &[("Damage", &[100.0]), ("Stun", &[1.0, 1.5, 2.0])], expect);
}

#[test]
fn shots_repeat_and_damage_that_is_split_does_not_multiply() {
    let variables: &[(&str, &[f64])] = &[("Damage", &[100.0]), ("Shots", &[3.0])];
    let dealt = |total| format!("expect = 'tallied(source, damage) == {total}'");
    cast("Fire @Shots@ arrows. Each deals @Damage@ magic damage.", variables, &dealt(600));
    cast(
        "Fire @Shots@ arrows split between the 3 nearest enemies. Each deals @Damage@ magic damage.",
        variables,
        &dealt(600),
    );
    cast("Deal @Damage@ magic damage split between the 3 nearest enemies.", variables, &dealt(200));
}

#[test]
fn damage_each_second_takes_its_time() {
    let steps = "seconds = 1.5\nexpect = 'target.hp == 4900'\n[[test.then]]\nseconds = 9\nexpect = 'target.hp == 4700'";
    cast("For 3 seconds, deal @Damage@ magic damage to the target each second.", &[("Damage", &[50.0])], steps);
}

#[test]
fn a_shield_and_a_heal_go_to_whom_they_name() {
    let description = "Gain a @ModifiedShield@ (%i:scaleAP%) Shield for 4 seconds. \
        Heal the lowest Health ally for @ModifiedHeal@ (%i:scaleAP%).";
    let steps =
        "[[test.then]]\ndo = ['friend.hp = 100', 'cast(hero_spell)', 'as target { deal(target.prey, 1300, magic) }']
        expect = ['friend.hp == 100 + 2 * 80', 'source.hp == 1800 - (1300 - 2 * 2 * 300)']";
    cast(description, &[("ShieldAmount", &[300.0]), ("HealAmount", &[80.0])], steps);
}

#[test]
fn a_keyword_takes_its_figure_from_the_glossary() {
    let description = "Deal 10 magic damage and <TFTKeyword>Wound</TFTKeyword> them for 5 seconds.<br><br>\
        <rules>Wound: Reduce healing received by&nbsp;33%</rules>";
    cast(description, &[], "expect = 'target.wounded_by == 0.33 and remaining(target, wounded) == 5'");
}

#[test]
fn what_hangs_on_a_condition_is_left_out() {
    let description = "Deal @Damage@ magic damage. If they are asleep, deal @Extra@ true damage.";
    cast(description, &[("Damage", &[100.0]), ("Extra", &[900.0])], "expect = 'tallied(source, damage) == 200'");
}

#[test]
fn mana_for_a_cast_that_does_nothing_is_unmodelled() {
    let hero = champion("Hero", "Passive: Attacks grant 5 additional Mana.<br>Active: Find a coin.", &[]);
    assert_eq!(imported(&file(&[hero], &[], &[])).1["abilities"]["unmodelled"], json!(["hero_spell"]));
}

#[test]
fn a_bonus_ends_with_the_shield_that_it_depends_on() {
    let description = "Gain a @Shield@ Shield for 3 seconds. While it holds, gain @Armor@ Armor.";
    let steps = "expect = 'source.armor == 40'\n[[test.then]]\nseconds = 3.1\nexpect = 'source.armor == 0'";
    cast(description, &[("Shield", &[100.0]), ("Armor", &[40.0])], steps);
}

#[test]
fn every_third_cast_does_more() {
    let steps = "[[test.then]]\ncast = 'hero_spell'\nexpect = 'not target.has(stunned)'
        [[test.then]]\ncast = 'hero_spell'\nexpect = 'target.has(stunned)'";
    cast("Deal 10 magic damage. Every third cast, Stun the target for 2 seconds.", &[], steps);
}

#[test]
fn enemies_are_weakened_and_allies_protected() {
    let description = "Disarm the target for 2 seconds and reduce their Armor by @Loss@ for the rest of combat. \
        Make all allies invulnerable for 3 seconds.";
    let steps = "expect = 'target.tempo == 0 and target.armor == -15'
        [[test.then]]\ndo = 'as target { deal(friend, 900, true_damage) }'\nexpect = 'friend.hp == 5000'";
    cast(description, &[("Loss", &[15.0])], steps);
}

#[test]
fn an_items_fractions_and_percents_both_become_shares() {
    let expect = "expect = ['near(source.ad, 50 * 1.55, 1e-9)', 'source.attack_speed == 1', 'source.hp == 1150']";
    held("", json!({ "AD": 0.550000011920929, "AS": 25, "Health": 150, "Mana": "null" }), expect);
}

#[test]
fn an_items_unexplained_figure_is_listed() {
    let (desk, _) = imported(&file(&[bolt("Hero")], &[item("Thing", "", json!({ "AP": 10, "Mystery": 3 }))], &[]));
    desk.run("show set thing").exits(0).says(&["Approximated. Left out: Its figure for Mystery."]);
}

#[test]
fn a_hashed_key_is_recovered_from_its_placeholder() {
    let description = "Dealing physical damage reduces the target's Armor by @ArmorReductionPercent@% for 3 seconds.";
    held(description, json!({ "{5079c7a2}": 30 }), "do = 'attack(target)'\nexpect = 'target.armor_shred == 0.3'");
}

#[test]
fn a_shield_for_a_share_of_health_adds_no_health() {
    let description = "Once per combat at @Low@% Health, gain a @Size@% max Health Shield that lasts 5 seconds.";
    let steps = "do = ['as target { deal(target.prey, 700, magic) }', 'as target { deal(target.prey, 260, magic) }']
        expect = 'source.hp == 300 - 10 and source.max_hp == 1000'";
    held(description, json!({ "Low": 40, "Size": 25 }), steps);
}

#[test]
fn a_larger_bonus_against_giants_replaces_the_usual_one() {
    let description = "Abilities and attacks deal @Small@% bonus damage. \
        If the target has more than @Limit@ maximum Health, the bonus increases to @Large@%.";
    let steps = "enemies.small = {}\ndo = 'deal(target, 100, magic); deal(small, 100, magic)'
        expect = ['near(target.hp, 5000 - 145, 1e-9)', 'near(small.hp, 500 - 120, 1e-9)']";
    held(description, json!({ "Small": 20, "Large": 45, "Limit": 2200 }), steps);
}

#[test]
fn a_share_of_maximum_mana_is_mana_and_waits_for_a_cast() {
    let description = "After casting their spell, the wearer's Basic Attacks restore @Share@% of their maximum Mana.";
    let steps =
        "seconds = 4.9\nexpect = 'source.mana == 30'\n[[test.then]]\nseconds = 6.3\nexpect = 'source.mana == 20'";
    held(description, json!({ "Share": 25 }), steps);
}

#[test]
fn true_damage_over_time_is_a_burn() {
    let description = "Attacks burn the target. This deals @Burn@% of the target's Maximum Health as true damage, \
        over 10 seconds.";
    let steps = "do = 'attack(target)'\nseconds = 1\nexpect = 'tallied(source, true_damage) == 5000 * 0.2 / 10'";
    held(description, json!({ "Burn": 20 }), steps);
}

#[test]
fn thorns_rest_between_blows() {
    let description =
        "When struck by an attack, deal @Damage@ true damage to all adjacent enemies (once every @ICD@ seconds).";
    let struck = "do = ['as target { attack(target.prey) }', 'as target { attack(target.prey) }']";
    let steps = format!(
        "{struck}\nseconds = 2\nexpect = 'tallied(source, true_damage) == 80'
        [[test.then]]\n{struck}\nexpect = 'tallied(source, true_damage) == 160'"
    );
    held(description, json!({ "Damage": 80, "ICD": 2 }), &steps);
}

#[test]
fn a_revival_comes_once() {
    let blow = "do = 'as target { deal(target.prey, 9000, magic) }'";
    let steps = format!("{blow}\nexpect = 'source.hp == 400'\n[[test.then]]\n{blow}\nexpect = 'won(target)'");
    held("Revives the wearer with @Life@ Health.", json!({ "Life": 400 }), &steps);
}

#[test]
fn a_trait_counts_champions_and_emblems_and_may_serve_the_whole_side() {
    let description =
        "Your team gains @Team@ Health. Keepers gain Armor.<br><row>(@MinUnits@) @Armor@ %i:scaleArmor%</row>";
    let tiers = [json!({ "Team": 100, "Armor": 20 }), json!({ "Team": 100, "Armor": 55 })];
    let emblem = item("Keeper Emblem", "The holder gains the Keeper trait.", json!({}));
    let (desk, _) = imported(&file(&["Ada", "Bo", "Cy"].map(bolt), &[emblem], &[keeper(description, tiers)]));
    let test = "source.preset = 'ada'\ntarget.preset = 'ada'\nenemies.second.preset = 'bo'
        allies = { bo.preset = 'bo', cy.preset = 'cy', guest.equip = ['keeper_emblem'], other = {} }
        expect = ['source.armor == 55 and guest.armor == 55 and target.armor == 20', 'other.armor == 0 and other.hp == 600']";
    holds(&desk, "set", test);
}

#[test]
fn an_innate_leap_needs_no_count() {
    let description = "Innate: Leap to the enemy backline when combat starts.";
    let (desk, _) = imported(&file(&[bolt("Ada")], &[], &[keeper(description, [json!({}), json!({})])]));
    holds(&desk, "set", "source = { preset = 'ada', at = [3, 0] }\ntarget.at = [3, 6]\nexpect = 'source.at.y == 7'");
}
