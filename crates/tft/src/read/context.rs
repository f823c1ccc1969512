//! The words round an effect: when it happens, to whom, and how many times.

use super::figures::Figures;
use super::variables::Role;
use crate::effect::{Effect, Number, Order, When, Who};

/// Where the sentence starts to hang on something that is not simulated.
pub fn condition(text: &str) -> Option<usize> {
    let opening = pattern!(
        r"\b(?:if|when|whenever|while (?:above|below|any|shielded)|for (?:each|every)|each (?:round|time)",
        r"|per (?:\w+ )?stack",
        r"|chance (?:to|on|for)|at full|upon|on death|after (?:[a-z]+ing )|every #\d+ casts?|after #\d+ casts",
        r"|after ~\d+ of combat|planning phase|subsequent|kills?|takedown)\b",
    );
    // These only say at which point of a cast something follows, or are part of an effect.
    let is_sure = pattern!(
        r"^(?:when (?:it|they|this|the \w+) (?:expires?|ends?|lands?|collides?)|upon (?:impact|landing|arrival)",
        r"|after (?:landing|charging|dashing|shielding)|chance to dodge)",
    );
    opening.find_iter(text).map(|found| found.start()).find(|start| !is_sure.is_match(&text[*start..]))
}

pub fn is_conditional(text: &str) -> bool {
    condition(text).is_some()
}

fn mentions_attacks(text: &str) -> bool {
    let is_other =
        pattern!(r"(?:incoming|enemy) (?:basic )?attacks|(?:and|ally|they) attacks? (?:the|an?) ").is_match(text);
    let on_attack = pattern!(
        r"\battacks\b[^#]{0,70}?\b(?:deal|dealing|grant|restore|heal|generate|fire|launch|burn|bleed)",
        r"|\battacks (?:from \w+ )?have a #|\bon[ -](?:hit|attack)[ .]",
        r"|every #\d+ (?:basic )?(?:attack|hit|punch|shot)|basic attacks the same",
    );
    !is_other && on_attack.is_match(text)
}

fn every_nth(figures: &Figures) -> Option<Number> {
    let nth = pattern!(r"every #(\d+) (?:basic )?(?:attack|hit|punch|shot)|the same target #(\d+) times");
    if figures.text.contains("attacks alternate") {
        return Some(Number::plain(2.0));
    }
    figures.count(figures.find(nth, figures.text)?)
}

/// For an item, a trait or a passive.
pub fn when_standing(figures: &Figures) -> Option<When> {
    let text = figures.text;
    let low = pattern!(r"once per combat\b[^#]{0,8}#(\d+) health|falls below #(\d+) health");
    if let Some(slot) = figures.find(low, text) {
        return figures.share(slot, Role::Stat(&["threshold"])).map(When::LowHealth);
    }
    if pattern!(r"^(?:when struck by an?y? attack|on being hit by a basic attack|when attacked),").is_match(text) {
        return Some(When::Struck(figures.unprinted(&[&["icd", "cooldown"]])));
    }
    if text.starts_with("revive") {
        return Some(When::Death);
    }
    if pattern!(r"^if the target has more than #\d+ max").is_match(text) {
        return Some(When::Always);
    }
    if pattern!(r"when struck|being hit|after being|when enem|when they|who cast|who are|expires|\bdies?\b|^after ~")
        .is_match(text)
    {
        return None;
    }
    if pattern!(r"^(?:after casting|when the wearer casts)").is_match(text) {
        if text.contains("attacks") {
            return Some(When::Attack { every: None, chance: None, only_if: Some("bearer.first_cast_at >= 0") });
        }
        return (!text.contains("attack ") || text.contains("attack speed")).then_some(When::AfterCast { every: None });
    }
    if let Some(slot) = figures.find(pattern!(r"every ~(\d+)"), text) {
        let is_plain = !is_conditional(text) && !text.contains("during");
        return figures.seconds(slot).filter(|_| is_plain).map(When::Every);
    }
    if pattern!(r"(?:each|every|per) second").is_match(text) {
        return (!is_conditional(text)).then(|| When::Every(Number::plain(1.0)));
    }
    if pattern!(r"^(?:combat start|when combat begins|(?:at (?:the )?)?start of combat)").is_match(text) {
        return Some(When::Start);
    }
    if text.contains(" can critically strike") {
        return (!is_conditional(text)).then_some(When::Always);
    }
    let on_damage = [
        (pattern!(r"^(?:dealing )?physical damage"), "event.kind == physical and event.cause != by_effect"),
        (pattern!(r"^attacks and abilities (?:deal )?#\d+ burn"), "event.cause != by_effect"),
        (pattern!(r"damage (?:from an ability|with their spell)"), "event.cause == by_ability"),
    ];
    if let Some((_, condition)) = on_damage.iter().find(|(pattern, _)| pattern.is_match(text)) {
        return Some(When::Damage(condition));
    }
    let crit = text.starts_with("when the wearer inflicts a critical");
    let is_amp = text.starts_with("abilities and attacks") || text.contains("of the damage");
    if crit || text.contains("when attacking") || mentions_attacks(text) && !is_amp {
        let chance = figures.find(pattern!(r"#(\d+) chance"), text);
        let chance = chance.and_then(|slot| figures.share(slot, Role::Stat(&["chance"])));
        return (chance.is_some() || !text.contains("chance")).then(|| When::Attack {
            every: every_nth(figures),
            chance,
            only_if: crit.then_some("event.crit"),
        });
    }
    (!is_conditional(text)).then_some(When::Always)
}

/// For the effect at `start` of a cast. `lasting` is the duration that the ability last named.
pub fn when_cast(figures: &Figures, effect: &Effect, start: usize, lasting: Option<&Number>) -> Option<When> {
    let text = figures.text;
    let is_added = !text.contains("instead") && !text.contains("summon");
    if let Some(slot) = figures.find(pattern!(r"^every #(\d+) casts?\b"), text).filter(|_| is_added) {
        return figures.count(slot).map(|every| When::AfterCast { every: Some(every) });
    }
    if condition(text).is_some_and(|condition| condition <= start) {
        return None;
    }
    let follows_on_hit = pattern!(r"^[^,.]{0,30} on hit").is_match(&text[start..]);
    let lead = &text[..start];
    let empowers = pattern!(r"\battacks\b|every #\d+ (?:attack|punch)").is_match(lead) && mentions_attacks(text);
    if (empowers || follows_on_hit) && !lead.contains("next #") {
        let seconds = figures.lasts(start).or(lasting.cloned()).filter(|_| !text.contains("rest of"));
        return Some(When::EmpoweredAttack { every: every_nth(figures), seconds });
    }
    let recurs = pattern!(r"(?:each|every|per) second").is_match(text);
    let seconds = || figures.lasts(0).or(lasting.cloned());
    let lingers = recurs && matches!(effect, Effect::Damage { .. } | Effect::Heal(_));
    Some(lingers.then(seconds).flatten().map_or(When::Cast, When::Lingering))
}

/// How many times a cast deals its damage.
pub fn times(figures: &Figures, earlier: Option<&Number>) -> Option<Number> {
    let text = figures.text;
    let is_each = pattern!(
        r"(?:^|[;,.] |to )each (?:\w+ )?(?:deal|hit|explode)|^these |^they |damage each\b|each time\b|per attack"
    )
    .is_match(text);
    match repeats(figures).filter(|_| !text.contains("dealing a total")) {
        Some(count) if is_each || pattern!(r"damage[^.,]{0,20} #\d+ times").is_match(text) => Some(count),
        None if is_each => earlier.cloned(),
        _ => None,
    }
}

/// The count of shots or blows that a sentence names.
pub fn repeats(figures: &Figures) -> Option<Number> {
    let count = pattern!(
        r"#(\d+) (?:\w+ )?(?:times|shots|missiles|strikes|orbs|rockets|cards|arrows|bolts|jolts|shards|bullets",
        r"|daggers|stars|axes|ghouls|barrages)\b",
    );
    figures.count(figures.find(count, figures.text)?)
}

/// Whom the ability aims at, if not its owner's current target.
pub fn aim(text: &str) -> Option<Order> {
    let found = pattern!(r"\b(?:the|his|her|a) (f[au]rthest|lowest.health|weakest|random) (?:\w+ )?(?:enemy|target)")
        .captures(text)?;
    Some(order(&found[1]))
}

/// Whether the caster goes to its target.
pub fn dashes(text: &str) -> bool {
    pattern!(r"\b(?:leap|dash|dive|pounce|blink|jump|charge)e?s? (?:(?:to|at|on|towards?|behind) )?(?:the|his|her|a) ")
        .is_match(text)
}

/// Whom a sentence that has no effect itself sends the next one's shots at.
pub fn shot_at(figures: &Figures) -> Option<Who> {
    enemies(figures, figures.text, false)
        .filter(|who| matches!(who, Who::Several(..) | Who::RandomEnemy))
        .filter(|_| figures.text.contains("enemies") && !pattern!("split|divided").is_match(figures.text))
}

fn order(words: &str) -> Order {
    match words {
        _ if words.contains("rthest") => Order::Farthest,
        _ if words.contains("lowest") || words.contains("weakest") => Order::Weakest,
        _ if words.contains("random") => Order::Random,
        _ => Order::Nearest,
    }
}

/// The parts of a sentence that lie round one effect.
pub struct Clause<'a> {
    /// From the effect before, or the sentence's start.
    pub before: &'a str,
    /// From this effect's start to the next one's.
    pub own: &'a str,
}

/// `earlier` is whom the last harmful effect struck.
pub fn victims(figures: &Figures, clause: &Clause, is_melee: bool, earlier: Option<&Who>) -> Who {
    // Damage that is shared out comes to the same on one enemy.
    if pattern!(r"damage[^,.]{0,15} (?:split|spread|divided) ").is_match(clause.own) {
        return Who::Target;
    }
    if figures.text.contains("bounce") && clause.own.contains("each time") {
        return Who::RandomEnemy;
    }
    let refers_back =
        pattern!(r"^[^,]{0,30}\b(?:them|their|each|enemies hit|enemy they hit)\b|enemy they hit").is_match(clause.own);
    let refers_back = refers_back || figures.text.starts_with("each ") && earlier == Some(&Who::RandomEnemy);
    let earlier = earlier.cloned();
    let who = enemies(figures, clause.own, is_melee)
        .filter(|_| !(refers_back && earlier.is_some()))
        .or(earlier.clone().filter(|_| refers_back))
        .or_else(|| enemies(figures, clause.before, is_melee))
        .or(earlier)
        .unwrap_or(Who::Target);
    // "Enemies hit" are those in whatever shape the sentence has named.
    match who {
        Who::Around { radius: None, .. } if figures.text.contains("cone") => Who::Area("fan"),
        Who::Around { radius: None, .. } if pattern!(r"\b(?:line|beam)\b").is_match(figures.text) => Who::Area("beam"),
        who => who,
    }
}

fn enemies(figures: &Figures, words: &str, is_melee: bool) -> Option<Who> {
    let says = |pattern: &regex::Regex| pattern.is_match(words);
    let several = pattern!(
        r"#(\d+) ((?:nearest|closest|nearby|additional|f[au]rthest|lowest.health|random) )?(?:enemies|targets)"
    );
    if let Some(found) = several.captures(words) {
        let count = figures.count(figures.slot(&found[1])?)?;
        return Some(Who::Several(count, order(found.get(2).map_or("", |it| it.as_str()))));
    }
    let the_target = says(pattern!(r"of (?:the|them|his|her)|around (?:the|his|her|them)|explo")) || !is_melee;
    let radius = figures
        .find(pattern!(r"enemies (?:with)?in \^(\d+)|\^(\d+) (?:radius|area|circle|cloud)"), words)
        .and_then(|slot| figures.count(slot));
    Some(match words {
        _ if radius.is_some() => Who::Around { the_target, radius },
        _ if says(pattern!(r"\bcone\b")) => Who::Area("fan"),
        _ if says(pattern!(r"area around")) => Who::Around { the_target, radius: None },
        _ if says(pattern!(r"\b(?:first|an) enemy|to (?:the|his|her) (?:current )?target(?:[.,]|$)")) => Who::Target,
        _ if says(pattern!(r"\bline\b|\bpath\b|along the way|passes through|enemies it hits")) => Who::Area("beam"),
        _ if says(pattern!(r"adjacent")) => Who::Around { the_target, radius: Some(Number::plain(1.0)) },
        _ if says(pattern!(r"random enem")) => Who::RandomEnemy,
        _ if says(pattern!(r"another nearby enemy|bolt at a nearby enemy|enemy behind|to the second")) => {
            Who::AnotherEnemy
        }
        _ if says(pattern!(r"marked enemies|to the enemy|a nearby enemy|(?:per|each) (?:basic )?attack")) => {
            Who::Target
        }
        _ if says(pattern!(r"all enemies(?:[.,]|$)")) && !says(pattern!("nearby")) => Who::AllEnemies,
        _ if says(pattern!(r"\benemies\b|\barea\b|\bcircle\b")) => Who::Around { the_target, radius: None },
        _ if says(pattern!(r"\btarget\b")) => Who::Target,
        _ => return None,
    })
}

pub fn friends(figures: &Figures, clause: &Clause) -> Who {
    // Only the start of its own clause is about this effect: the rest leads to the next.
    let next = pattern!(r", | and (?:deal|gain|grant|shield|heal)| and [^#]{0,25} for #");
    let own = next.split(clause.own).next().unwrap_or_default();
    let refers_back = pattern!(r"^\w+ them\b|^invulnerable|^immune").is_match(own);
    let before = if refers_back { clause.before } else { clause.before.rsplit([',', ';']).next().unwrap_or_default() };
    let words = format!("{before} {own}");
    let says = |pattern: &regex::Regex| pattern.is_match(&words);
    let counted = |pattern| figures.find(pattern, &words).and_then(|slot| figures.count(slot));
    let radius = counted(pattern!(r"(?:allies|allied champions) within \^(\d+)"));
    match words.as_str() {
        _ if says(pattern!(r"(?:lowest.(?:percent )?health|weakest) all")) => {
            Who::WeakestAllies(counted(pattern!(r"#(\d+) (?:lowest|weakest)")))
        }
        _ if radius.is_some() => Who::NearAllies { radius, same_row: words.contains("same row") },
        _ if says(pattern!(r"all allies|your team|other allies")) => Who::AllAllies,
        _ if says(pattern!(r"\ballies\b")) => Who::NearAllies { radius: None, same_row: false },
        _ if says(pattern!(r"\bally\b")) && !says(pattern!(r"self|ally and gain")) => Who::WeakestAllies(None),
        _ => Who::Owner,
    }
}
