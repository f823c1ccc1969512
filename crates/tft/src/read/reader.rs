//! Reads one description from start to end, since a sentence may lean on the one before.

use super::Described;
use super::context::{self, Clause};
use super::figures::Figures;
use super::gaps;
use super::phrases::{self, Phrase};
use super::sentence::Sentence;
use super::variables::{Role, Variables};
use crate::effect::{Deed, Effect, Lasts, Number, Reading, Scale, Stat, When, Who};

/// A sentence made of only these words, and of figures that were all used, has nothing more to it.
const PLAIN_WORDS: &str = "a ability abilities active additional adjacent after all an and armor at attack attacks \
    bonus by can casting chance combat critical critically crit current damage deal dealing deals dodge each enemies \
    every for gain gains grant grants heal heals health her hexes his including components magic mana max maximum more \
    omnivamp once passive per physical power reduced resist resistance rest of second shield spell speed stacking \
    strike stun stuns stunning target team than that lasts the them to true with within your";

#[derive(Default)]
pub struct Reader {
    pub reading: Reading,
    /// Whether "nearby" means near the caster rather than near its target.
    is_close: bool,
    /// The duration and the count of shots that were last named.
    lasting: Option<Number>,
    repeats: Option<Number>,
    /// Whom the last harmful effect and the last helpful one were for.
    struck: Option<Who>,
    helped: Option<Who>,
    /// When the last sentence happens, if that was understood.
    occasion: Option<When>,
}

impl Reader {
    pub fn new(is_close: bool) -> Self {
        Self { is_close, occasion: Some(When::Always), ..Self::default() }
    }

    /// A sentence of an item, a trait or a passive.
    pub fn standing(&mut self, figures: &Figures) -> Vec<Deed> {
        let own = context::when_standing(figures);
        let goes_on = pattern!(r"^(?:then\b|they also|this deals)").is_match(figures.text);
        // What follows a passive's unread condition most likely hangs on it.
        let leans = own == Some(When::Always) && (goes_on || figures.of_ability && self.occasion.is_none());
        if !leans {
            self.occasion = own;
        }
        let Some(when) = self.occasion.clone() else { return Vec::new() };
        self.struck = None;
        self.deeds(figures, |_| Some(when.clone()), None)
    }

    /// A sentence about what a cast does.
    pub fn cast(&mut self, figures: &Figures) -> Vec<Deed> {
        let (text, lasting) = (figures.text, self.lasting.clone());
        let times = context::times(figures, self.repeats.as_ref());
        let when = |phrase: &Phrase| context::when_cast(figures, &phrase.effect, phrase.at.start, lasting.as_ref());
        let mut deeds = self.deeds(figures, when, times);
        let is_for_good = text.contains("rest of");
        for deed in &mut deeds {
            let Effect::Boost { lasts: lasts @ (Lasts::Fight | Lasts::Stacking(None)), stat, .. } = &mut deed.effect
            else {
                continue;
            };
            match lasting.clone().filter(|_| !is_for_good && pattern!(r"\b(?:while|during)\b").is_match(text)) {
                Some(seconds) => *lasts = Lasts::Seconds(seconds),
                None if text.contains("transform") => *lasts = Lasts::Fight,
                None if is_for_good && matches!(stat.id, "ad" | "bonus_ad" | "ap") => *lasts = Lasts::Stacking(None),
                None => {}
            }
        }
        if deeds.is_empty() && !context::is_conditional(text) {
            self.struck = context::shot_at(figures).or(self.struck.take());
        }
        self.lasting = figures.lasts(0).or(lasting);
        self.repeats = context::repeats(figures);
        deeds
    }

    fn deeds(&mut self, figures: &Figures, when: impl Fn(&Phrase) -> Option<When>, times: Option<Number>) -> Vec<Deed> {
        let (text, phrases) = (figures.text, phrases::phrases(figures));
        let mut deeds: Vec<Deed> = Vec::new();
        for phrase @ Phrase { at, effect } in &phrases {
            let Some(when) = when(phrase) else { continue };
            let from = phrases.iter().map(|it| it.at.end).filter(|end| *end <= at.start).max().unwrap_or(0);
            let to = phrases.iter().map(|it| it.at.start).find(|start| *start >= at.end).unwrap_or(text.len());
            let who =
                self.who(figures, effect, &when, &Clause { before: &text[from..at.start], own: &text[at.start..to] });
            let repeats = when == When::Cast
                && match effect {
                    Effect::Damage { .. } => true,
                    Effect::Heal(_) => text.contains("each "),
                    // Each shot at a random enemy carries the whole effect.
                    _ => who == Who::RandomEnemy,
                };
            deeds.extend(fitted(Deed { when, who, times: times.clone().filter(|_| repeats), effect: effect.clone() }));
        }
        for deed in deeds.iter_mut().filter(|it| it.when != When::Cast) {
            if let Effect::Boost { lasts: Lasts::Stacking(most @ None), .. } = &mut deed.effect {
                *most = figures.unprinted(&[&["stack", "stacks"], &["max", "cap"]]).filter(|it| it.first() >= 1.0);
            }
        }
        if deeds.len() < phrases.len() {
            figures.note_guess();
        }
        deeds
    }

    fn who(&mut self, figures: &Figures, effect: &Effect, when: &When, clause: &Clause) -> Who {
        if matches!(effect, Effect::Slay { .. } | Effect::Revive(_)) {
            return Who::Owner;
        }
        if !effect.is_harmful() {
            let earlier = self.helped.take().filter(|_| figures.text.starts_with("they also"));
            return self.helped.insert(earlier.unwrap_or_else(|| context::friends(figures, clause))).clone();
        }
        // An empowered attack does not strike those whom the cast did.
        let earlier = self.struck.as_ref().filter(|_| !matches!(when, When::EmpoweredAttack { .. }));
        let who = match (when, context::victims(figures, clause, self.is_close, earlier)) {
            (When::Damage(_), Who::Around { radius: None, .. }) => Who::Target,
            (When::Struck(_), Who::Around { radius, .. }) => Who::Around { the_target: false, radius },
            (_, who) => who,
        };
        if matches!(who, Who::Around { radius: None, .. }) {
            figures.note_guess();
        }
        self.struck.insert(who).clone()
    }

    pub fn record(&mut self, sentence: &Sentence, figures: &Figures, mut deeds: Vec<Deed>) {
        // A status ticks to one rhythm only.
        let rhythm = self.reading.deeds.iter().chain(&deeds).find(|it| matches!(it.when, When::Every(_)));
        let rhythm = rhythm.map(|deed| deed.when.clone());
        deeds.retain(|deed| !matches!(deed.when, When::Every(_)) || Some(&deed.when) == rhythm.as_ref());
        let is_plain = |word: &str| word.is_empty() || PLAIN_WORDS.split(' ').any(|plain| plain == word);
        let is_whole = figures.are_certain() && sentence.text.split(|c: char| !c.is_alphabetic()).all(is_plain);
        if deeds.is_empty() {
            self.reading.left_out.push(sentence.shown.clone());
        } else if !is_whole {
            self.reading.rough.push(sentence.shown.clone());
        }
        self.reading.deeds.extend(deeds);
    }

    /// With nothing else understood, a cast deals the first damage that is named, whatever its conditions.
    pub fn settle_for_damage(&mut self, sentences: &[Sentence], variables: &Variables) {
        let named = sentences.iter().find_map(|sentence| {
            let phrases = phrases::phrases(&Figures::new(sentence, variables, true));
            Some((phrases.into_iter().find(|it| matches!(it.effect, Effect::Damage { .. }))?.effect, sentence))
        });
        let effect = match named {
            Some((effect, sentence)) => {
                self.reading.left_out.retain(|it| *it != sentence.shown);
                self.reading.rough.push(sentence.shown.clone());
                effect
            }
            None => {
                let Some((damage, true)) = variables.behind("Damage", Role::Damage) else { return };
                self.reading.rough.extend(damage.variable.clone());
                Effect::Damage { amount: vec![(damage, Scale::Ap)], kind: "magic" }
            }
        };
        self.reading.deeds.push(Deed { when: When::Cast, who: Who::Target, times: None, effect });
    }

    pub fn finish(mut self, sentences: &[Sentence], variables: &Variables) -> Described {
        let filled = |said: &str| gaps::worded(&variables.fill(said));
        let Reading { deeds, rough, left_out, in_part, .. } = &mut self.reading;
        for sentence in sentences.iter().filter(|it| !deeds.is_empty() && !left_out.contains(&it.shown)) {
            if let Some(missing) = gaps::missing_effects(&sentence.text, deeds) {
                rough.retain(|it| *it != sentence.shown);
                in_part.push((missing, filled(&sentence.shown)));
            }
        }
        rough.iter_mut().chain(left_out).for_each(|said| *said = filled(said));
        let description = sentences.iter().map(|it| filled(&it.shown)).collect::<Vec<_>>().join(" ");
        Described { reading: self.reading, description }
    }
}

/// The deed as it can be simulated, if it can.
pub fn fitted(mut deed: Deed) -> Option<Deed> {
    let recurs = matches!(deed.when, When::Every(_) | When::Attack { .. } | When::Struck(_));
    let is_friendly = matches!(deed.who, Who::Owner | Who::AllAllies);
    match (&deed.when, &mut deed.effect) {
        (When::Always, Effect::Boost { lasts: Lasts::Fight, .. }) if is_friendly => {}
        (When::Always, Effect::Boost { lasts: Lasts::Seconds(_), .. }) if is_friendly => deed.when = When::Start,
        (When::Always, Effect::Slay { .. }) | (When::Death, Effect::Revive(_)) => {}
        // An aura is taken to be renewed each second.
        (When::Always, Effect::Weaken { seconds: None, .. }) if matches!(deed.who, Who::Around { .. }) => {
            deed.when = When::Every(Number::plain(1.0));
        }
        (When::Always | When::Death, _) | (_, Effect::Slay { .. } | Effect::Revive(_)) => return None,
        // Mana cannot be gained just after a cast, so it comes back as a refund.
        (When::AfterCast { every: None }, Effect::Mana((mana, Scale::Flat))) => {
            return Some(Deed::standing(Stat::add("mana_refund"), mana.clone()));
        }
        (When::Cast | When::AfterCast { .. }, Effect::Mana(_)) if deed.who == Who::Owner => return None,
        (When::Attack { every: None, chance: None, only_if: None }, Effect::Mana((mana, Scale::Flat))) => {
            return Some(Deed::standing(Stat::add("mana_per_attack"), mana.clone()));
        }
        (_, Effect::Boost { lasts: lasts @ Lasts::Fight, stat, .. }) if recurs || stat.id == "bonus_hp" => {
            *lasts = Lasts::Stacking(None);
        }
        _ => {}
    }
    Some(deed)
}
