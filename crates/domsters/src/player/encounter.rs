//! Finding a fight, and setting it up.

use super::collection::check_team;
use super::turn::Turn;
use super::{Card, Export, Player};
use crate::dice::Dice;
use crate::store::Stored;
use crate::{Book, CombatMode, Creature, Entry, Venue, VenueKind, refusal, scan};
use liza_lab::play::Game;
use liza_lang::{Text, text};
use liza_rules::{Error, Kind, Scenario, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug)]
pub enum Foe {
    /// A scanned page's creature.
    Wild(Box<Creature>),
    /// One of [`Player::explore`]'s, from 1.
    Found(usize),
    /// By id or either name.
    Venue(VenueKind, String),
    /// The team in a friend's export. Nothing is won or used up.
    Friend(Box<Export>),
}

/// How the player's creatures act when their choices are left to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    /// Captures a wild creature if it can.
    #[default]
    Catch,
    KnockOut,
}

/// A page that exploring has turned up.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ExploreFind")]
pub struct Find {
    /// From 1.
    pub number: usize,
    pub card: Card,
}

/// A venue, as it stands for a player today.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "VenueBilling")]
pub struct Billing {
    pub kind: VenueKind,
    pub venue: Venue,
    pub combat_mode: CombatMode,
    pub foes: Vec<Card>,
    /// Why it cannot be entered now.
    pub obstacle: Option<Text>,
    /// The prize is given once a day.
    pub is_prize_taken: bool,
}

/// A fight to play. The collection knows nothing of it until [`Player::settle`].
pub struct Encounter {
    pub game: Game,
    pub title: Text,
    /// The game's units are `team` and then `foes`.
    pub team: Vec<Card>,
    pub foes: Vec<Card>,
    pub(super) stakes: Stakes,
    pub(super) seed: u64,
    pub(super) is_settled: bool,
}

pub(super) enum Stakes {
    /// With the trail that it was found on.
    Wild(Option<u32>),
    Venue {
        kind: VenueKind,
        id: String,
        coins: u32,
    },
    Friendly,
}

impl Player {
    /// The pages near the lead's level. They stay until one is fought, or `further` moves on.
    pub fn explore(&mut self, further: bool) -> Result<Vec<Find>, Error> {
        let finds = |turn: &Turn| {
            let find = |number| Ok(Find { number, card: Card::new(turn.book, 0, turn.found(number)?) });
            (1..=turn.book.economy.explore.len()).map(find).collect()
        };
        if !further {
            return self.read(finds);
        }
        self.change(|turn| {
            turn.profile.trail = turn.profile.trail.wrapping_add(1);
            finds(turn)
        })
    }

    pub fn bill(&mut self, kind: VenueKind) -> Result<Vec<Billing>, Error> {
        let venues = self.venues().read(kind)?;
        self.read(|turn| {
            let team = turn.team()?;
            let billing = |venue: Venue| {
                Ok(Billing {
                    kind,
                    combat_mode: venue.combat_mode(),
                    foes: venue
                        .creatures(turn.book, &team)?
                        .into_iter()
                        .map(|it| Card::new(turn.book, 0, it))
                        .collect(),
                    obstacle: turn.admit(&venue).err().map(|error| error.message().clone()),
                    is_prize_taken: turn.profile.claimed_today.of(&prize_id(kind, &venue.id)) > 0,
                    venue,
                })
            };
            venues.into_iter().map(billing).collect()
        })
    }

    /// `team` stands in for the chosen team, unless it is empty. In 1v1 only its first fights.
    pub fn encounter(&mut self, foe: Foe, team: &[u32], tactic: Tactic) -> Result<Encounter, Error> {
        let (seed, venues) = ((self.fate.seed)(), self.venues());
        self.read(|turn| {
            let ids = if team.is_empty() { turn.profile.team() } else { team.into() };
            check_team(ids[0], ids.get(1).copied())?;
            let mut team = ids.into_iter().map(|id| turn.card(id)).collect::<Stored<Vec<_>>>()?;
            let wild = |creature: Creature, trail| {
                turn.check_room()?;
                turn.book.check(&creature)?;
                let name = &creature.name;
                Stored::Ok((text!("A wild {name}", "{name} salvaje"), vec![creature], Stakes::Wild(trail)))
            };
            let (title, foes, stakes) = match foe {
                Foe::Wild(creature) => wild(*creature, None)?,
                Foe::Found(number) => wild(turn.found(number)?, Some(turn.profile.trail))?,
                Foe::Venue(kind, name) => {
                    let venue = Entry::find(&venues.read(kind)?, &name, None)?.clone();
                    turn.admit(&venue)?;
                    let foes = venue.creatures(turn.book, &team)?;
                    (venue.name, foes, Stakes::Venue { kind, id: venue.id, coins: venue.coins })
                }
                Foe::Friend(export) => {
                    let mut foes = export.team();
                    foes.truncate(if turn.profile.pairs && export.pairs() && team.len() > 1 { 2 } else { 1 });
                    (text!("A friend's challenge", "Desafío de un amigo"), foes, Stakes::Friendly)
                }
            };
            if team.len() < foes.len() {
                return Err(refusal(
                    text!(
                        "{title} is 2v2, and your lead has no ally",
                        "{title} es 2v2, y tu líder no tiene aliado",
                        title = title
                    ),
                    text!("choose a `team` of two first", "elige antes un equipo de dos con `team`"),
                )
                .into());
            }
            team.truncate(foes.len());
            let foes: Vec<_> = foes.into_iter().map(|foe| Card::new(turn.book, 0, foe)).collect();
            let scenario = Scenario { name: title.clone(), ..turn.scenario(&team, &foes, &stakes, tactic)? };
            let game = Game::start(&scenario, seed, &Vec::from_iter(0..team.len()))?;
            Ok(Encounter { game, title, team, foes, stakes, seed, is_settled: false })
        })
    }
}

pub(super) fn prize_id(kind: VenueKind, id: &str) -> String {
    format!("{}.{id}", kind.section())
}

impl Turn<'_> {
    fn found(&self, number: usize) -> Stored<Creature> {
        let (book, count) = (self.book, self.book.economy.explore.len());
        let share = number.checked_sub(1).and_then(|index| book.economy.explore.get(index)).ok_or_else(|| {
            text!(
                "exploring finds pages 1 to {count}, not {number}",
                "al explorar se encuentran las páginas 1 a {count}, no la {number}"
            )
        })?;
        let lead = self.creature(self.profile.lead)?;
        let level = ((f64::from(lead.level) * share).round() as u32).clamp(1, book.max_level);
        let seed = Dice::new(&self.profile.seed, &format!("explore {} {number}", self.profile.trail)).bits();
        // A mate for the lead is always at hand, so that a first fusion does not wait on luck.
        let page = scan::explore(seed, level, (number == 1).then_some(&lead.page_type));
        Ok(scan::scan(book, page.as_bytes(), None)?.creature)
    }

    fn admit(&self, venue: &Venue) -> Result<(), Error> {
        venue.check_open(self.profile.day)?;
        self.need_mastery(&venue.name, venue.mastery)
    }

    fn scenario(&self, team: &[Card], foes: &[Card], stakes: &Stakes, tactic: Tactic) -> Result<Scenario, Error> {
        let book = self.book;
        let (mut ours, mut theirs) = (side(book, "a", team)?, side(book, "b", foes)?);
        // A replay tells the winner by its name.
        if theirs.name == ours.name {
            theirs.name += " (2)";
        }
        if let Stakes::Wild(_) = stakes {
            book.set(&mut theirs.units[0], "wild", 1.0)?;
            if tactic == Tactic::Catch {
                ours.units[0].sheet.policy = Some(book.rules.find(Kind::Policy, "catcher", None)?);
            }
        }
        let size = team.len() as u32;
        for item in book.items.iter().filter(|_| !matches!(stakes, Stakes::Friendly)) {
            // Allies share the bag, so that it does not fall with the lead.
            let held = self.profile.bag.of(&item.id);
            for (place, unit) in (0..).zip(&mut ours.units) {
                book.set(unit, &item.id, (held / size + u32::from(place < held % size)).into())?;
            }
        }
        Ok(Scenario { sides: vec![ours, theirs], ..Scenario::empty(&book.rules) })
    }
}

fn side(book: &Book, prefix: &str, cards: &[Card]) -> Result<Side, Error> {
    let unit = |(place, card): (u32, &Card)| book.unit(&format!("{prefix}{place}"), &card.creature);
    let name = cards.iter().map(|card| card.creature.name.as_str()).collect::<Vec<_>>().join(" + ");
    Ok(Side { name, units: (1..).zip(cards).map(unit).collect::<Result<_, _>>()? })
}
