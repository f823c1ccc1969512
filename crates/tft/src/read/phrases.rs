//! The phrases that name an effect.

use super::figures::{Figures, first_group};
use super::sentence::Slot;
use super::variables::Role;
use crate::effect::{Effect, Lasts, Number, Scale, Stat};
use regex::{Captures, Regex};
use std::ops::Range;

/// An effect, and where its sentence says it.
pub struct Phrase {
    pub at: Range<usize>,
    pub effect: Effect,
}

const KIND: &str = "(magic|physical|true) damage";
const STATS: &str = "attack speed|attack damage|ability power|spell power(?: amplification)?|armor|magic resist(?:ance)?\
    |(?:crit|critical strike) (?:chance|damage)|omnivamp|lifesteal|attack range|dodge chance\
    |damage reduction|durability|damage amp|health";

/// In the order that they are said.
pub fn phrases(figures: &Figures) -> Vec<Phrase> {
    let finders = [damage, support, control, weakening, bonuses, exposure];
    let mut all: Vec<Phrase> = finders.iter().flat_map(|find| find(figures)).collect();
    all.sort_by_key(|phrase| phrase.at.start);
    all
}

/// What one of a trait's rows lists, with no verb.
pub fn offers(figures: &Figures) -> Vec<Phrase> {
    let mut all = bonuses(figures);
    all.extend(each(figures, pattern!(r"#(\d+) mana"), |slot, _| {
        slot.shown.clone().filter(|_| !slot.is_percent).map(|mana| Effect::Mana((mana, Scale::Flat)))
    }));
    all.extend(each(figures, pattern!(r"#(\d+) bonus damage"), |slot, _| {
        let (stat, amount) = stat_bonus(figures, slot, "damage amp").filter(|_| slot.is_percent)?;
        Some(Effect::Boost { stat, amount, lasts: Lasts::Fight })
    }));
    all.extend(damage(figures));
    all
}

/// Reads each match of `pattern`, given the slot in its first group.
fn each(figures: &Figures, pattern: &Regex, read: impl Fn(&Slot, &Captures) -> Option<Effect>) -> Vec<Phrase> {
    let phrase = |found: Captures| {
        let position = first_group(&found)?.as_str();
        let effect = read(figures.peek(position)?, &found)?;
        figures.slot(position);
        Some(Phrase { at: found.get_match().range(), effect })
    };
    pattern.captures_iter(figures.text).filter_map(phrase).collect()
}

/// As `each`, for a phrase with no figure of its own.
fn bare(figures: &Figures, pattern: &Regex, read: impl Fn(&Captures) -> Option<Effect>) -> Option<Phrase> {
    let found = pattern.captures(figures.text)?;
    Some(Phrase { at: found.get_match().range(), effect: read(&found)? })
}

fn end(found: &Captures) -> usize {
    found.get_match().end()
}

fn kind(word: &str) -> &'static str {
    match word {
        "magic" => "magic",
        "physical" => "physical",
        _ => "true_damage",
    }
}

fn damage(figures: &Figures) -> Vec<Phrase> {
    let plain = each(figures, pattern!(r"#(\d+) (?:(?:bonus|additional|total|magic) )*", KIND), |slot, found| {
        let kind = kind(&found[2]);
        Some(Effect::Damage { amount: figures.amount(slot, Role::Damage, kind == "physical")?, kind })
    });
    let of_health = pattern!(r"#(\d+) (of [^#,]{0,30}?)?(max|maximum|current) health (?:as|in) (?:bonus )?", KIND);
    let of_health = each(figures, of_health, |slot, found| {
        let is_theirs = found.get(2).is_none_or(|whose| pattern!("target|their|enem").is_match(whose.as_str()));
        let scale = match (&found[3], is_theirs) {
            ("current", _) => Scale::TheirCurrentHp,
            (_, true) => Scale::TheirHp,
            (_, false) => Scale::OwnHp,
        };
        let (share, seconds) = (figures.share(slot, Role::HpShare)?, figures.lasts(end(found)));
        Some(
            match seconds
                .filter(|_| figures.text.contains("burn") || &found[4] == "true" && figures.text.contains("over ~"))
            {
                Some(seconds) => Effect::Weaken {
                    procedure: "burn",
                    share: share.times(1.0 / seconds.first()),
                    seconds: Some(seconds),
                },
                None => Effect::Damage { amount: vec![(share, scale)], kind: kind(&found[4]) },
            },
        )
    });
    let of_ad = pattern!(r"(?:deal|deals|dealing|for) #(\d+) (?:of [^#,]{0,20}?)?(?:attack damage|ad)\b");
    let of_ad = each(figures, of_ad, |slot, _| {
        let ratio = figures.share(slot, Role::AdRatio).filter(|_| slot.is_percent)?;
        Some(Effect::Damage { amount: vec![(ratio, Scale::Ad)], kind: "physical" })
    });
    let of_mana = each(figures, pattern!(r"#(\d+) ", KIND), |slot, found| {
        let is_of_mana = slot.shown.is_none() && plain.is_empty() && figures.of_ability;
        let share = is_of_mana.then(|| figures.unprinted(&[&["percent"], &["mana"]]))??.into_share();
        Some(Effect::Damage { amount: vec![(share, Scale::OwnMana)], kind: kind(&found[2]) })
    });
    // The type goes unsaid where an icon or an earlier clause shows it.
    let untyped = each(figures, pattern!(r"\b(?:deal|deals|dealing|and) #(\d+) (?:damage|to)\b"), |slot, _| {
        let said = pattern!(KIND).captures(figures.text).map(|it| kind(&it[1]));
        let kind = if slot.grows_with("ad") { "physical" } else { said.unwrap_or("magic") };
        let is_damage = figures.of_ability && slot.name.to_lowercase().contains("damage");
        let amount = is_damage.then(|| figures.amount(slot, Role::Damage, kind == "physical"))??;
        figures.note_guess();
        Some(Effect::Damage { amount, kind })
    });
    [plain, of_health, of_ad, of_mana, untyped].into_iter().flatten().collect()
}

fn support(figures: &Figures) -> Vec<Phrase> {
    let shield = pattern!(
        r"#(\d+) (?:(?:max|maximum) )?(?:health )?shield\b",
        r"|\bshield(?:s|ing)?\b[^#]{0,70}?(?:~\d+[^#]{0,25})?\b(?:for|against|the next|blocks) #(\d+)",
    );
    let shields = each(figures, shield, |slot, found| {
        let amount = match slot.is_percent {
            true if found[0].contains("max") => vec![(figures.share(slot, Role::HpShare)?, Scale::OwnHp)],
            _ => figures.amount(slot, Role::Shield, false)?,
        };
        Some(Effect::Shield { amount, seconds: figures.lasts(end(found)) })
    });
    let heal = pattern!(
        r"\b(?:heal|heals|healing|healed|restores?|restoring|regenerates?)\b(?:[^#,]{0,45}? for)? #(\d+)",
        r"(?: (?:of [^#,]{0,12}?)?(?<of>maximum|max|missing|the damage|damage|mana|additional mana)(?<mana> mana)?)?",
    );
    let heals = each(figures, heal, |slot, found| match found.name("of").map(|of| of.as_str()) {
        None => figures.amount(slot, Role::Heal, false).map(Effect::Heal),
        Some(_) if found.name("mana").is_some() => {
            Some(Effect::Mana((figures.share(slot, Role::Stat(&["mana"]))?, Scale::OwnMana)))
        }
        Some(of @ ("max" | "maximum" | "missing")) => {
            let share = figures.share(slot, Role::Stat(&["heal", "healing"]))?;
            Some(Effect::Heal(vec![(share, if of == "missing" { Scale::TheirMissingHp } else { Scale::TheirHp })]))
        }
        Some(_) => None,
    });
    let mana =
        pattern!(r"\b(?:gain|grant|restore|generate|set mana to)s? #(\d+)(?: (?:bonus|additional))?(?<mana> mana)?");
    let mana = each(figures, mana, |slot, found| {
        let is_mana = found.name("mana").is_some() || found[0].starts_with("set");
        let mana = (is_mana && !slot.is_percent).then(|| figures.number(slot, Role::Stat(&["mana"])))??;
        Some(Effect::Mana((mana, Scale::Flat)))
    });
    let revival = each(figures, pattern!(r"^revives? .*?with (?:up to )?#(\d+) health"), |slot, _| {
        slot.shown.clone().filter(|_| !slot.is_percent).map(Effect::Revive)
    });
    [shields, heals, mana, revival].into_iter().flatten().collect()
}

fn control(figures: &Figures) -> Vec<Phrase> {
    let timed = |procedure, pattern| {
        each(figures, pattern, |slot, _| Some(Effect::Timed { procedure, seconds: figures.seconds(slot)? }))
    };
    let mut all = timed(
        "stun",
        pattern!(
            r"\b(?:stun|knock\w* [^~#]{0,15}?(?:up|the air)|airborne|freez|polymorph)(?:[^~#]",
            r"|#\d+ \w* ?enemies){0,70}?for ~(\d+)",
        ),
    );
    if all.is_empty() && figures.of_ability {
        all.extend(bare(figures, pattern!(r"\b(?:stun(?:s|ning)?|knock(?:s|ing)? (?:them )?up)\b"), |_| {
            let seconds = figures.unprinted(&[&["stun", "knockup", "cc"], &["duration"]])?;
            Some(Effect::Timed { procedure: "stun", seconds })
        }));
    }
    all.extend(timed("disarm", pattern!(r"\bdisarm[^~#]{0,30}?for ~(\d+)")));
    all.extend(timed("protect", pattern!(r"\b(?:invulnerable|immune to (?:all )?damage) for ~(\d+)")));
    all.extend(bare(figures, pattern!(r"immun(?:e|ity) to crowd control"), |found| {
        let (stat, amount) = (Stat::add("control_taken"), (Number::plain(-1.0), Scale::Flat));
        let lasts = lasts(figures, end(found));
        // An ability's immunity seldom outlasts the cast, so it needs a duration.
        (!figures.of_ability || lasts != Lasts::Fight).then_some(Effect::Boost { stat, amount, lasts })
    }));
    all
}

fn weakening(figures: &Figures) -> Vec<Phrase> {
    let mut all = Vec::new();
    let weakening = |procedure, names, pattern| {
        each(figures, pattern, |slot, found| {
            let share = figures.share(slot, Role::Stat(names)).filter(|_| slot.is_percent)?;
            Some(Effect::Weaken { procedure, share, seconds: figures.lasts(end(found)) })
        })
    };
    macro_rules! cut {
        ($what:literal, $keyword:literal) => {
            pattern!(
                r"(?:reduc|slow)\w+ [^#,]{0,30}?",
                $what,
                r"[^#,]{0,40}? by #(\d+)|",
                $what,
                r"(?: is)? reduced by #(\d+)|#(\d+) (?:reduced ",
                $what,
                "|",
                $keyword,
                ")",
            )
        };
    }
    all.extend(weakening("shred_armor", &["shred", "sunder"], cut!("armor", "sunder")));
    all.extend(weakening("shred_magic_resist", &["shred"], cut!("magic resist(?:ance)?", "shred")));
    all.extend(weakening("slow", &["slow", "chill"], cut!("attack speed", "chill")));
    all.extend(weakening("wound", &["wound"], cut!("healing", "wound")));
    all.extend(weakening("burn", &["burn"], pattern!(r"#(\d+) burn")));
    all
}

fn bonuses(figures: &Figures) -> Vec<Phrase> {
    let boost =
        |stat, amount, found: &Captures| Some(Effect::Boost { stat, amount, lasts: lasts(figures, end(found)) });
    let mut all = Vec::new();
    let listed =
        pattern!(r"#(\d+) (?:(?:bonus|stacking|additional|max|maximum) )*(", STATS, r")(?: and (", STATS, r"))?\b",);
    for position in [2, 3] {
        all.extend(each(figures, listed, |slot, found| {
            let before = &figures.text[..found.get_match().start()];
            let is_other = pattern!(r"^ (?:shield|against|as (?:\w+ )+damage)").is_match(&figures.text[end(found)..]);
            let words = found.get(position).filter(|_| is_gain(before) && !is_other)?.as_str();
            let (stat, amount) = stat_bonus(figures, slot, words)?;
            boost(stat, amount, found)
        }));
    }
    let raised = pattern!(r"\bincreas(?:es|ing) (?:(?:his|her|their) )?(?:", STATS, r") by #(\d+)");
    all.extend(each(figures, raised, |slot, found| {
        let (stat, amount) = stat_bonus(figures, slot, pattern!(STATS).find(&found[0])?.as_str())?;
        boost(stat, amount, found)
    }));
    all.extend(each(figures, pattern!(r"#(\d+) chance to dodge"), |slot, found| {
        let (stat, amount) = stat_bonus(figures, slot, "dodge chance")?;
        boost(stat, amount, found)
    }));
    let guard = pattern!(
        r"\breduc\w+ (?:(?:all|his|her|their|incoming|each instance of) )*damage(?: taken[^#,]{0,25})? by #(\d+)",
        r"|\btakes? #(\d+) (?:less|reduced) damage(?:[.,]| for|$)",
    );
    all.extend(each(figures, guard, |slot, found| {
        let (stat, amount) = stat_bonus(figures, slot, "damage reduction")?;
        Some(Effect::Boost { stat, amount, lasts: lasts(figures, found.get_match().start()) })
    }));
    all.extend(each(figures, pattern!(r"\bdeals? #(\d+) (?:bonus|more) damage(?:\.| for|$)"), |slot, found| {
        let (stat, amount) = stat_bonus(figures, slot, "damage amp").filter(|_| slot.is_percent)?;
        Some(Effect::Boost { stat, amount, lasts: lasts(figures, found.get_match().start()) })
    }));
    let slay = pattern!(
        r"#(\d+) (?:(?:more|bonus|additional) )?damage (?:amp )?(?:to|against) enemies with more than #\d+ max",
        r"|more than #\d+ max\w* health, the bonus increases to #(\d+)",
    );
    all.extend(each(figures, slay, |slot, found| {
        let above = figures.find(pattern!(r"more than #(\d+)"), &found[0])?.shown.clone()?;
        Some(Effect::Slay { bonus: figures.share(slot, Role::Stat(&["bonus"]))?, above })
    }));
    all.extend(each(figures, pattern!(r"max(?:imum)? mana (?:is )?reduced by #(\d+)"), |slot, found| {
        boost(Stat::add("mana_discount"), (slot.shown.clone().filter(|_| !slot.is_percent)?, Scale::Flat), found)
    }));
    all.extend(each(
        figures,
        pattern!(r"attacks(?: and spells)? heal the \w+ for #(\d+) of the damage"),
        |slot, found| {
            let (stat, amount) = stat_bonus(figures, slot, "omnivamp")?;
            boost(stat, amount, found)
        },
    ));
    let spell_crit = pattern!(
        r"(?:^|' |^\w+ |from an )(?:abilities|ability|your spells) can (?:critically strike|inflict critical)"
    );
    all.extend(bare(figures, spell_crit, |found| {
        boost(Stat::add("spell_crit"), (Number::plain(1.0), Scale::Flat), found)
    }));
    all
}

/// What leaves enemies open: a flat loss of resistance, or more damage taken.
fn exposure(figures: &Figures) -> Vec<Phrase> {
    let loss = |id, amount: Number, found: &Captures| {
        let lasts = Some(lasts(figures, end(found))).filter(|it| *it != Lasts::Fight).unwrap_or(Lasts::Stacking(None));
        Effect::Boost { stat: Stat::add(id), amount: (amount.times(-1.0), Scale::Flat), lasts }
    };
    let resistance = |id, names, pattern| {
        each(figures, pattern, |slot, found| {
            let amount = (!slot.is_percent).then(|| figures.number(slot, Role::Stat(names)))??;
            (amount.first() >= 1.0).then(|| loss(id, amount, found))
        })
    };
    let taken = pattern!(
        r"\btak(?:e|es|ing) #(\d+) (?:increased|more|additional) damage|increasing their damage taken by #(\d+)"
    );
    let taken = each(figures, taken, |slot, found| {
        let share = figures.share(slot, Role::Stat(&["amp"]))?;
        Some(loss("durability", share, found)).filter(|it| matches!(it, Effect::Boost { lasts: Lasts::Seconds(_), .. }))
    });
    let armor = resistance("armor", &["armor"], pattern!(r"reduc\w+ (?:their|the target's) armor by #(\d+)"));
    let magic = pattern!(r"reduc\w+ (?:their |the target's )?magic resist\w* by #(\d+)");
    [armor, resistance("magic_resist", &["mr"], magic), taken].into_iter().flatten().collect()
}

/// Whether the verb nearest to a stat gives it. A list of bonuses has no verb at all.
fn is_gain(before: &str) -> bool {
    let verbs = pattern!(
        r"\b(?:(gain|grant|receive)|deal|heal\b|heals|healing|healed|restor|regen|reduc|steal|convert|below|above",
        r"|than|with #|at #|at $|summon|for $)",
    );
    match verbs.captures_iter(before).last() {
        Some(verb) => verb.get(1).is_some(),
        None => before.is_empty() || before.starts_with('#'),
    }
}

fn lasts(figures: &Figures, end: usize) -> Lasts {
    let is_for_good = pattern!(r"^[^~]*rest of (?:the )?(?:combat|round)").is_match(&figures.text[end..]);
    match (!is_for_good).then(|| figures.lasts(end)).flatten() {
        Some(seconds) => Lasts::Seconds(seconds),
        None if figures.text.contains("stack") => {
            Lasts::Stacking(figures.find(pattern!(r"up to #(\d+)"), figures.text).and_then(|slot| figures.count(slot)))
        }
        None => Lasts::Fight,
    }
}

fn stat_bonus(figures: &Figures, slot: &Slot, words: &str) -> Option<(Stat, (Number, Scale))> {
    let is_total = figures.of_ability && slot.icons.is_empty() && slot.name.to_lowercase().starts_with("modified");
    let scale = if slot.grows_with("ap") || is_total { Scale::Ap } else { Scale::Flat };
    let share = |stat, names| Some((stat, (figures.share(slot, Role::Stat(names))?, scale)));
    let flat = |id, names| Some((Stat::add(id), (figures.number(slot, Role::Stat(names))?, scale)));
    let either = |stat, id, names| match flat(id, names)? {
        (_, (number, _)) if slot.is_percent || number.first() < 3.0 && number.first().fract() != 0.0 => {
            share(stat, names)
        }
        flat => Some(flat),
    };
    match words {
        "attack speed" => share(Stat::percent("attack_speed"), &["attack_speed", "as"]),
        "attack damage" => either(Stat::percent("ad"), "bonus_ad", &["attack_damage", "ad"]),
        "spell power amplification" => share(Stat::percent("ap"), &["ap"]),
        "ability power" | "spell power" => flat("ap", &["ability_power", "ap"]),
        "armor" => either(Stat::percent("armor"), "armor", &["armor", "resist", "resists", "defenses"]),
        "magic resist" | "magic resistance" => {
            either(Stat::percent("magic_resist"), "magic_resist", &["mr", "resist", "resists", "defenses"])
        }
        "health" => either(Stat::add("hp_amp"), "bonus_hp", &["health", "hp"]),
        "crit chance" | "critical strike chance" => share(Stat::add("crit_chance"), &["crit"]),
        "crit damage" | "critical strike damage" => share(Stat::add("crit_damage"), &["crit"]),
        "omnivamp" | "lifesteal" => share(Stat::add("omnivamp"), &["omnivamp", "lifesteal"]),
        "attack range" => either(Stat::percent("range"), "range", &["range"]),
        "dodge chance" => share(Stat::add("dodge"), &["dodge"]),
        "damage reduction" | "durability" => {
            either(Stat::add("durability"), "flat_block", &["dr", "reduction", "durability"])
        }
        "damage amp" => share(Stat::add("damage_amp"), &["amp"]),
        _ => None,
    }
}
