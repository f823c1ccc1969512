//! The words round an effect: when it happens, to whom, and how many times.

use super::figures::Figures;
use super::variables::Role;
use crate::effect::{Effect, Number, Order, When, Who};

/// Where the sentence starts to hang on something that is not simulated.
pub fn condition(text: &str) -> Option<usize> {
    pattern!(
        r"\b(?:if|when|whenever|while (?:above|below|any)|for (?:each|every)|each (?:round|time)|per (?:\w+ )?stack|chance (?:to|on|for)",
        r"|at full|upon|on death|after (?:[a-z]+ing )|every #\d+ casts?|after #\d+ casts|planning phase|subsequent|kills?|takedown)\b",
    )
    .find(text)
    .map(|found| found.start())
}

pub fn is_conditional(text: &str) -> bool {
    condition(text).is_some()
}

fn mentions_attacks(text: &str) -> bool {
    pattern!(r"\battacks\b[^#]{0,70}?\b(?:deal|dealing|grant|restore|heal|generate|fire|burn)|\bon[ -](?:hit|attack)[ .]|every #\d+ (?:basic )?(?:attack|hit|punch|shot)|basic attacks the same")
        .is_match(text)
}

fn every_nth(figures: &Figures) -> Option<Number> {
    let nth = pattern!(r"every #(\d+) (?:basic )?(?:attack|hit|punch|shot)|the same target #(\d+) times");
    figures.count(figures.find(nth, figures.text)?)
}

/// For an item, a trait or a passive.
pub fn when_standing(figures: &Figures) -> Option<When> {
    let text = figures.text;
    let low = pattern!(r"once per combat\b[^#]{0,8}#(\d+) health|falls below #(\d+) health");
    if let Some(slot) = figures.find(low, text) {
        return figures.share(slot, Role::Stat(&["threshold"])).map(When::LowHealth);
    }
    if pattern!(r"when struck|being hit|when attacked|after being|when enem|when they|who cast|\bdies\b").is_match(text)
    {
        return None;
    }
    if text.starts_with("after casting") {
        return (!text.contains("attack ") || text.contains("attack speed")).then_some(When::AfterCast);
    }
    if let Some(slot) = figures.find(pattern!(r"every ~(\d+)"), text) {
        let is_plain = !is_conditional(text) && !text.contains("during");
        return figures.seconds(slot).filter(|_| is_plain).map(When::Every);
    }
    if pattern!(r"(?:each|every|per) second").is_match(text) {
        return (!is_conditional(text)).then(|| When::Every(Number::plain(1.0)));
    }
    if pattern!(r"^(?:combat start|when combat begins|at (?:the )?start of combat)").is_match(text) {
        return Some(When::Start);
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
            crit,
        });
    }
    (!is_conditional(text)).then_some(When::Always)
}

/// For the effect at `start` of a cast. `lasting` is the duration that the ability last named.
pub fn when_cast(figures: &Figures, start: usize, lasting: Option<&Number>) -> When {
    let text = figures.text;
    let follows_on_hit = pattern!(r"^[^,.]{0,30} on hit").is_match(&text[start..]);
    let lead = &text[..start];
    let empowers = pattern!(r"\battacks\b|every #\d+ (?:attack|punch)").is_match(lead) && mentions_attacks(text);
    if (empowers || follows_on_hit) && !lead.contains("next #") {
        let seconds = figures.lasts(start).or(lasting.cloned()).filter(|_| !text.contains("rest of"));
        return When::EmpoweredAttack { every: every_nth(figures), seconds };
    }
    When::Cast
}

/// How many times a cast deals its damage.
pub fn times(figures: &Figures, earlier: Option<&Number>, lasting: Option<&Number>) -> Option<Number> {
    let text = figures.text;
    if pattern!(r"(?:each|every|per) second").is_match(text) {
        return figures.lasts(0).or(lasting.cloned()).filter(|it| it.values.iter().all(|it| *it <= 30.0));
    }
    let is_each = pattern!(r"(?:^|[;,.] |to )each (?:\w+ )?(?:deal|hit)|^these |^they ").is_match(text);
    match repeats(figures) {
        Some(count) if is_each || pattern!(r"damage[^.,]{0,20} #\d+ times").is_match(text) => Some(count),
        None if is_each => earlier.cloned(),
        _ => None,
    }
}

/// The count of shots or blows that a sentence names.
pub fn repeats(figures: &Figures) -> Option<Number> {
    let count = pattern!(
        r"#(\d+) (?:\w+ )?(?:times|shots|missiles|strikes|orbs|rockets|cards|arrows|bolts|jolts|shards|bullets)\b"
    );
    figures.count(figures.find(count, figures.text)?)
}

/// Whom the ability aims at, if not its owner's current target.
pub fn aim(text: &str) -> Option<Order> {
    let found = pattern!(r"\b(?:the|his|her|a) (f[au]rthest|lowest.health|weakest|random) (?:\w+ )?(?:enemy|target)")
        .captures(text)?;
    Some(order(&found[1]))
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
pub fn who(figures: &Figures, effect: &Effect, clause: &Clause, is_melee: bool, earlier: Option<&Who>) -> Who {
    match effect {
        Effect::Damage { .. } | Effect::Stun(_) | Effect::Weaken { .. } => {
            let refers_back = pattern!(r"^[^,]{0,30}\b(?:them|their|each|enemies hit)\b").is_match(clause.own);
            let earlier = earlier.cloned();
            enemies(figures, clause.own, is_melee)
                .filter(|_| !(refers_back && earlier.is_some()))
                .or(earlier.clone().filter(|_| refers_back))
                .or_else(|| enemies(figures, clause.before, is_melee))
                .or(earlier)
                .unwrap_or(Who::Target)
        }
        Effect::Slay { .. } => Who::Owner,
        _ => friends(figures, clause),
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
    let radius = figures.find(pattern!(r"enemies within \^(\d+)"), words).and_then(|slot| figures.count(slot));
    Some(match words {
        _ if radius.is_some() => Who::Around { the_target, radius },
        _ if says(pattern!(r"\bcone\b")) => Who::Area("fan"),
        _ if says(pattern!(r"\b(?:first|an) enemy|to (?:the|his|her) (?:current )?target(?:[.,]|$)")) => Who::Target,
        _ if says(pattern!(r"\bline\b|\bpath\b|passes through|enemies it hits")) => Who::Area("beam"),
        _ if says(pattern!(r"adjacent")) => Who::Around { the_target, radius: Some(Number::plain(1.0)) },
        _ if says(pattern!(r"random enem")) => Who::RandomEnemy,
        _ if says(pattern!(r"(?:another|a) nearby enemy|enemy behind")) => Who::AnotherEnemy,
        _ if says(pattern!(r"all enemies(?:[.,]|$)")) && !says(pattern!("nearby")) => Who::AllEnemies,
        _ if says(pattern!(r"\benemies\b|\barea\b|\bcircle\b")) => Who::Around { the_target, radius: None },
        _ if says(pattern!(r"\btarget\b")) => Who::Target,
        _ => return None,
    })
}

fn friends(figures: &Figures, clause: &Clause) -> Who {
    // Only the start of its own clause is about this effect: the rest leads to the next.
    let own = pattern!(r", | and (?:deal|gain|grant|shield|heal)").split(clause.own).next().unwrap_or_default();
    let words = format!("{} {own}", clause.before.rsplit([',', ';']).next().unwrap_or_default());
    let says = |pattern: &regex::Regex| pattern.is_match(&words);
    let radius = figures.find(pattern!(r"allies within \^(\d+)"), &words).and_then(|slot| figures.count(slot));
    match words {
        _ if says(pattern!(r"lowest.(?:percent )?health all")) => Who::WeakestAlly,
        _ if radius.is_some() => Who::NearAllies { radius, same_row: words.contains("same row") },
        _ if says(pattern!(r"all allies|your team|other allies")) => Who::AllAllies,
        _ if says(pattern!(r"\ballies\b")) => Who::NearAllies { radius: None, same_row: false },
        _ if says(pattern!(r"\bally\b")) && !says(pattern!(r"self|ally and gain")) => Who::WeakestAlly,
        _ => Who::Owner,
    }
}
