//! All that the builder shows of a game, in one mode and with a scenario's own cards.

use crate::draft::{Draft, DraftSide, DraftSlot, DraftUnit, Given};
use crate::{Answer, Context};
use liza_board::{Grid, Tiling};
use liza_lab::label;
use liza_lang::{Language, Names, Type};
use liza_rules::{About, Holder, Kind, Rules, Scenario};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(crate) struct Catalog {
    game: Entry,
    modes: Vec<Entry>,
    mode: Option<String>,
    board: Option<Ground>,
    options: Vec<Setting>,
    /// Without the hidden ones.
    stats: Vec<Setting>,
    /// The ids of the stats that are pools' maximums.
    pools: Vec<String>,
    groups: Vec<Group>,
    cards: Vec<Card>,
    presets: Vec<Preset>,
    lineups: Vec<Lineup>,
    policies: Vec<Entry>,
    /// Of a unit that names none.
    policy: String,
    /// What a value that is an id may be, by its `choices`.
    choices: Names<Vec<Choice>>,
}

#[derive(Serialize, TS)]
struct Entry {
    id: String,
    name: String,
    description: Option<String>,
    /// The author's guesses, in words.
    assumed: Vec<String>,
    unmodelled: Option<String>,
}

#[derive(Serialize, TS)]
struct Choice {
    id: String,
    name: String,
}

#[derive(Serialize, TS)]
struct Ground {
    #[ts(type = r#""square" | "hex""#)]
    shape: &'static str,
    columns: u8,
    rows: u8,
    /// Where each side starts: two corners, both included.
    zones: Vec<[[u8; 2]; 2]>,
}

/// An option, a stat or one of a card's values.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
struct Setting {
    id: String,
    name: String,
    /// What the rules give. A stat that a formula gives has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Given>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    percent: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed: Option<bool>,
}

#[derive(Serialize, TS)]
struct Group {
    #[serde(flatten)]
    entry: Entry,
    #[ts(type = r#""abilities" | "equip""#)]
    list: &'static str,
    /// `None` where the game has no slots of this kind, and a unit takes any number.
    count: Option<usize>,
    /// Part of what a unit is, and not its player's choice.
    fixed: bool,
    /// The values that each slot may set.
    values: Vec<String>,
}

#[derive(Serialize, TS)]
struct Card {
    #[serde(flatten)]
    entry: Entry,
    #[ts(type = r#""ability" | "equipment" | "status" | "rule""#)]
    kind: &'static str,
    group: Option<String>,
    tags: Vec<String>,
    values: Vec<Setting>,
}

#[derive(Serialize, TS)]
struct Preset {
    #[serde(flatten)]
    entry: Entry,
    stats: Names<Given>,
    abilities: Vec<DraftSlot>,
    equip: Vec<DraftSlot>,
    tags: Vec<String>,
    policy: Option<String>,
}

#[derive(Serialize, TS)]
struct Lineup {
    #[serde(flatten)]
    entry: Entry,
    units: Vec<DraftUnit>,
}

/// Only the scenario's game, mode and own cards count, so that a mistake in a unit can still be shown and mended.
pub(crate) fn catalog(context: &Context, super::About { scenario }: super::About) -> Answer<Catalog> {
    let side =
        |id: &str| DraftSide { name: id.into(), unit: vec![DraftUnit { id: id.into(), ..DraftUnit::default() }] };
    let bare = Draft { options: None, set: None, side: vec![side("a"), side("b")], ..scenario };
    let rules = &bare.load(context)?.rules;
    let reader = Reader { rules, language: context.language, choices: Names::new() };
    let lineup = |(index, about): (usize, &About)| {
        let mut alone = Scenario::empty(rules);
        alone.add_lineup(index)?;
        Ok(Lineup { entry: reader.entry(about), units: Draft::of(&alone, &rules.id)?.side.swap_remove(0).unit })
    };
    let lineups = rules.all(Kind::Lineup).into_iter().map(lineup).collect::<Answer<_>>()?;
    Ok(reader.catalog(lineups))
}

struct Reader<'a> {
    rules: &'a Rules,
    language: Language,
    choices: Names<Vec<Choice>>,
}

impl Reader<'_> {
    fn catalog(mut self, lineups: Vec<Lineup>) -> Catalog {
        let rules = self.rules;
        let stats = rules.stats.iter().filter(|stat| !stat.hidden);
        let holders = (0..rules.abilities.len()).map(Holder::Ability);
        let holders = holders.chain((0..rules.statuses.len()).map(Holder::Status));
        let cards: Vec<Card> =
            holders.chain((0..rules.rules.len()).map(Holder::Rule)).map(|it| self.card(it)).collect();
        Catalog {
            game: self.entry(&rules.game.about),
            modes: rules.modes.iter().map(|mode| self.entry(mode)).collect(),
            mode: rules.mode_id().map(String::from),
            board: rules.board.as_ref().map(ground),
            options: rules.options.iter().map(|option| self.setting(option, true)).collect(),
            stats: stats.map(|stat| self.setting(&stat.setting, stat.formula.is_none())).collect(),
            pools: rules.pools.iter().map(|pool| rules.stats[pool.max].about().id.clone()).collect(),
            groups: self.groups(&cards),
            cards,
            presets: rules.presets.iter().map(|preset| self.preset(preset)).collect(),
            lineups,
            policies: rules.all(Kind::Policy).into_iter().map(|(_, about)| self.entry(about)).collect(),
            policy: rules.policies[rules.game.policy].about.id.clone(),
            choices: self.choices,
        }
    }

    fn entry(&self, about: &About) -> Entry {
        let say = |text: &liza_lang::Text| text.get(self.language).to_string();
        let keys = about.assumed.iter().map(|key| label(key, self.rules, self.language));
        Entry {
            id: about.id.clone(),
            name: say(&about.name),
            description: about.description.as_ref().map(say),
            assumed: keys.chain(about.assumptions.iter().map(say)).collect(),
            unmodelled: about.unmodelled.as_ref().map(say),
        }
    }

    fn setting(&mut self, setting: &liza_rules::Setting, is_given: bool) -> Setting {
        let Entry { id, name, description, assumed, .. } = self.entry(&setting.about);
        let bound = |bound: f64| Some(bound).filter(|it| setting.ty == Type::Number && it.abs() < f64::MAX);
        Setting {
            id,
            name,
            value: is_given.then(|| Given::new(setting.ty, setting.default, self.rules)),
            description,
            choices: self.choices_of(setting.ty),
            min: bound(setting.min),
            max: bound(setting.max),
            whole: setting.whole.then_some(true),
            percent: setting.percent.then_some(true),
            assumed: (!assumed.is_empty()).then_some(true),
        }
    }

    fn choices_of(&mut self, ty: Type) -> Option<String> {
        let (rules, language) = (self.rules, self.language);
        let (key, known): (String, Vec<&About>) = match ty {
            Type::Enum(index) => (format!("enum_{index}"), rules.enums[index].iter().collect()),
            Type::Status => ("status".into(), rules.statuses.iter().map(|it| &it.card.about).collect()),
            Type::Ability => ("ability".into(), rules.abilities.iter().map(|it| &it.card.about).collect()),
            Type::Tag => ("tag".into(), Vec::new()),
            _ => return None,
        };
        self.choices.entry(key.clone()).or_insert_with(|| {
            let name = |at: usize| {
                known.get(at).map_or_else(|| rules.tag_name(at), |it| it.name.clone()).get(language).to_string()
            };
            let none = rules.words.constant_name(ty, 0.0).map(|id| Choice { id: id.into(), name: "—".into() });
            let all = rules.words.constants(ty).enumerate().map(|(at, id)| Choice { id: id.into(), name: name(at) });
            none.into_iter().chain(all).collect()
        });
        Some(key)
    }

    fn card(&mut self, holder: Holder) -> Card {
        let (rules, card) = (self.rules, self.rules.card(holder));
        let (kind, list) = match holder {
            Holder::Ability(index) => ("ability", (!rules.game.abilities.contains(&index)).then_some("abilities")),
            Holder::Status(index) if rules.statuses[index].is_equipment => ("equipment", Some("equip")),
            Holder::Status(_) => ("status", None),
            Holder::Rule(_) => ("rule", None),
        };
        let has_groups = rules.slots.iter().any(|group| Some(list_of(group)) == list);
        let slot = card.slot.map(|group| rules.slots[group].about.id.as_str());
        let value = |(id, value): (&String, &liza_rules::Value)| Setting {
            id: id.clone(),
            name: label(id, rules, self.language),
            value: Some(match value.items[..] {
                [only] if !value.shape.list => Given::new(value.shape.ty, only, rules),
                _ => Given::List(value.items.clone()),
            }),
            description: rules.word(id).and_then(|word| Some(word.description?.get(self.language).into())),
            choices: self.choices_of(value.shape.ty),
            min: None,
            max: None,
            whole: None,
            percent: rules.word(id).is_some_and(|word| word.percent).then_some(true),
            assumed: card.about.assumed.contains(id).then_some(true),
        };
        Card {
            values: card.values.iter().map(value).collect(),
            entry: self.entry(&card.about),
            kind,
            group: list.and_then(|list| if has_groups { slot } else { Some(list) }).map(String::from),
            tags: self.tags(&card.tags),
        }
    }

    /// A kind that has no slot groups is given one, named as its list is.
    fn groups(&self, cards: &[Card]) -> Vec<Group> {
        let declared = self.rules.slots.iter().map(|group| Group {
            entry: self.entry(&group.about),
            list: list_of(group),
            count: Some(group.count),
            fixed: group.fixed,
            values: group.values.clone(),
        });
        let is_implied = |list: &&str| {
            self.rules.slots.iter().all(|group| list_of(group) != *list)
                && cards.iter().any(|card| card.group.as_deref() == Some(list))
        };
        let implied = ["abilities", "equip"].into_iter().filter(is_implied).map(|list| {
            let name = liza_lang::Text::same(label(list, self.rules, self.language));
            let entry = self.entry(&About { id: list.into(), name, ..About::default() });
            Group { entry, list, count: None, fixed: false, values: Vec::new() }
        });
        declared.chain(implied).collect()
    }

    fn preset(&self, preset: &liza_rules::Preset) -> Preset {
        let (rules, sheet) = (self.rules, &preset.sheet);
        let stat = |(stat, value): (&usize, &f64)| {
            let setting = &rules.stats[*stat].setting;
            (setting.about.id.clone(), Given::new(setting.ty, *value, rules))
        };
        let slots = |slots: &Option<Vec<liza_rules::Slot>>, holder: fn(usize) -> Holder| {
            slots.iter().flatten().map(|slot| draft_slot(slot, rules.card(holder(slot.holds)), rules)).collect()
        };
        Preset {
            entry: self.entry(&preset.about),
            stats: sheet.stats.iter().map(stat).collect(),
            abilities: slots(&sheet.abilities, Holder::Ability),
            equip: slots(&sheet.equip, Holder::Status),
            tags: self.tags(sheet.tags.as_deref().unwrap_or_default()),
            policy: sheet.policy.map(|policy| rules.policies[policy].about.id.clone()),
        }
    }

    /// Their names.
    fn tags(&self, tags: &[usize]) -> Vec<String> {
        tags.iter().map(|tag| self.rules.tag_name(*tag).get(self.language).into()).collect()
    }
}

fn list_of(group: &liza_rules::SlotGroup) -> &'static str {
    if group.holds_abilities { "abilities" } else { "equip" }
}

fn draft_slot(slot: &liza_rules::Slot, card: &liza_rules::Card, rules: &Rules) -> DraftSlot {
    let id = card.about.id.clone();
    if slot.values.is_empty() {
        return DraftSlot::Id(id);
    }
    let values =
        slot.values.iter().map(|(name, it)| (name.clone(), Given::new(card.values[name].shape.ty, *it, rules)));
    DraftSlot::Valued([("id".into(), Given::Id(id))].into_iter().chain(values).collect())
}

fn ground(board: &liza_rules::Board) -> Ground {
    let Grid { tiling, columns, rows } = board.grid;
    let shape = if tiling == Tiling::Hex { "hex" } else { "square" };
    let zones = board.zones.iter().map(|zone| [zone.first, zone.last].map(|cell| [cell.x, cell.y])).collect();
    Ground { shape, columns, rows, zones }
}
