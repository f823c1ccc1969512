//! A replay told event by event.

use super::board::{Sketch, cell};
use super::replay::{Story, level, named, seconds};
use crate::command::numbers::{amount, trimmed};
use crate::command::page::{Page, Tone, Words, gauge};
use liza_lab::Replay;
use liza_lab::replay::{Dice, Event, Kind, Origin, Timeline, UnitId, Value};
use liza_lang::{Text, text};
use std::collections::{BTreeMap, BTreeSet};

/// Where a pool's gauge begins, so that the gauges stand in a column.
const GAUGE_COLUMN: usize = 52;
const GAUGE_WIDTH: usize = 12;
/// The steps of indentation that clear the column of times.
const MARGIN: usize = 5;

pub(in crate::command) fn events(page: &mut Page, story: &Story) {
    tell_all(page, story, None, 0);
}

/// Goes on with a fight that has been told up to this event.
pub(in crate::command) fn events_from(page: &mut Page, replay: &Replay, from: usize) {
    tell_all(page, &Story::new(replay), None, from);
}

/// Leaves out what only `--explain` shows.
pub(in crate::command) fn drop_details(replay: &mut Replay) {
    replay.events.retain(|it| !matches!(it.kind, Kind::Roll { .. } | Kind::Factor { .. } | Kind::Chose { .. }));
}

/// Also draws the board as each round begins and at the end, if anything on it has changed.
pub(in crate::command) fn events_on_board(page: &mut Page, story: &Story) {
    tell_all(page, story, Sketch::new(story), 0);
}

fn tell_all<'a>(page: &'a mut Page, story: &'a Story, sketch: Option<Sketch<'a>>, from: usize) {
    let (earlier, events) = story.replay.events.split_at(from);
    let maximum = |event: &'a Event| match &event.kind {
        Kind::Resized { unit, pool, max, .. } => Some(((unit, pool.as_str()), *max)),
        _ => None,
    };
    let is_later_hit = |event: &&Event| matches!(event.kind, Kind::Hit { number: 2.., .. });
    let mut teller = Teller {
        page,
        story,
        sketch,
        flurries: events.iter().filter(is_later_hit).filter_map(|event| event.origin.as_ref()).collect(),
        maximums: earlier.iter().filter_map(maximum).collect(),
        time: None,
        turn: None,
        cast: None,
        hit: None,
        trigger: None,
        marks: Vec::new(),
        marked: None,
    };
    for run in events.chunk_by(|one, next| share_a_line(one, next, story)) {
        if !matches!(run[0].kind, Kind::Meter { .. } | Kind::Shield { .. }) {
            teller.catch_up(&run[0]);
            teller.tell(run);
        }
    }
    teller.flush();
    teller.draw();
}

/// The factors of one routine do, and so do changes to a lesser pool such as mana.
fn share_a_line(one: &Event, next: &Event, story: &Story) -> bool {
    match (&one.kind, &next.kind) {
        (Kind::Factor { routine, .. }, Kind::Factor { routine: other, .. }) => routine == other,
        (Kind::Pool { pool, .. }, Kind::Pool { pool: other, .. }) => {
            (pool, one.time, &one.origin) == (other, next.time, &next.origin) && !story.is_vital(pool)
        }
        _ => false,
    }
}

struct Teller<'a> {
    page: &'a mut Page,
    story: &'a Story<'a>,
    sketch: Option<Sketch<'a>>,
    /// The abilities that hit more than once.
    flurries: BTreeSet<&'a Origin>,
    maximums: BTreeMap<(&'a UnitId, &'a str), f64>,
    /// The last time shown.
    time: Option<f64>,
    /// A turn waits to see whether it opens a round.
    turn: Option<&'a Event>,
    /// The last cast that was told.
    cast: Option<&'a Event>,
    /// The hit that is running, and whether a line has named it.
    hit: Option<(&'a Event, bool)>,
    /// A trigger that has shown nothing yet.
    trigger: Option<&'a Event>,
    /// Tallies such as a crit, which go on the line of the change that they led to.
    marks: Vec<&'a Event>,
    /// The trigger, such as a shield's, that made the last mark of a status.
    marked: Option<&'a Event>,
}

impl<'a> Teller<'a> {
    fn tell(&mut self, run: &'a [Event]) {
        let (event, story) = (&run[0], self.story);
        let (names, source) = (&story.replay.names, || story.unit(&event.source));
        let status = |id| Tone::Caution.of(named(&names.statuses, id));
        if let Some(sketch) = &mut self.sketch {
            sketch.follow(event);
        }
        match &event.kind {
            Kind::Round => {
                self.flush();
                let round = event.round;
                self.page.heading(text!("Round {round}", "Ronda {round}"));
                self.draw();
            }
            Kind::Turn { .. } => {
                self.flush();
                self.turn = Some(event);
            }
            // Only bars show these.
            Kind::Meter { .. } | Kind::Shield { .. } => {}
            Kind::Chose { ability } => {
                let choice = ability.as_ref().map_or(text!("nothing", "nada"), |id| named(&names.abilities, id));
                self.lead(
                    event,
                    source() + Tone::Faint.of(text!(" chooses {choice}", " elige {choice}", choice = choice)),
                );
            }
            Kind::Cast { target } => {
                let ability = Tone::Strong.of(event.origin.as_ref().map(|it| story.origin(it)).unwrap_or_default());
                let aim = Some(target).filter(|target| **target != event.source);
                let aim = aim.map(|target| Words::from(" → ") + story.unit(target)).unwrap_or_default();
                self.lead(event, source() + text!(" uses ", " usa ") + ability + aim);
                self.cast = Some(event);
            }
            Kind::Hit { .. } => {
                self.flush();
                self.hit = Some((event, false));
            }
            Kind::Trigger { .. } => {
                self.announce_trigger();
                self.trigger = Some(event);
            }
            Kind::Tally { closes, .. } => {
                let trigger = self.trigger.take_if(|trigger| trigger.origin == event.origin);
                self.announce_trigger();
                self.marked = trigger.or(self.marked);
                self.marks.push(event);
                if *closes {
                    self.tell_marks();
                }
            }
            Kind::Pool { pool, .. } if !story.is_vital(pool) => self.lesser_pool(run, pool),
            Kind::Pool { unit, pool, before, after, asked } => {
                self.pool(event, unit, pool, after - before, *after, *asked)
            }
            Kind::Resized { unit, pool, value, max } => {
                if self.maximums.insert((unit, pool), *max).is_some_and(|old| old != *max) && event.time > 0.0 {
                    let name = story.pool(pool).map(|pool| pool.name.clone()).unwrap_or_default();
                    self.follow(event, story.unit(unit) + ": " + level(*value) + "/" + level(*max) + " " + name);
                }
            }
            Kind::Applied { unit, status: id, stacks, duration, clock } => {
                let lasts =
                    |left| Tone::Faint.of(Words::from(" (") + named(&names.clocks, clock) + ": " + amount(left) + ")");
                let gained = status(id) + times(*stacks) + duration.map(lasts).unwrap_or_default();
                self.follow(event, story.unit(unit) + text!(" gains ", " recibe ") + gained);
            }
            Kind::Removed { unit, status: id, stacks, expired } => {
                let words = match (*stacks > 0.0, expired) {
                    (true, _) => {
                        story.unit(unit) + text!(" is down to ", " se queda con ") + status(id) + " ×" + amount(*stacks)
                    }
                    (_, true) => status(id) + text!(" ends on ", " termina en ") + story.unit(unit),
                    _ => story.unit(unit) + text!(" loses ", " pierde ") + status(id),
                };
                self.trigger.take_if(|trigger| trigger.origin == event.origin);
                self.settle();
                self.line(event, 1, words);
            }
            Kind::Death { unit } => self.lead(event, story.unit(unit) + Tone::Bad.of(text!(" falls", " cae"))),
            Kind::Revived { unit } => {
                self.follow(event, story.unit(unit) + Tone::Good.of(text!(" gets up", " se levanta")))
            }
            Kind::Entered { unit } => {
                self.lead(event, story.unit(unit) + text!(" enters the fight", " entra en combate"))
            }
            Kind::Withdrew { unit } => self.lead(event, story.unit(unit) + text!(" withdraws", " se retira")),
            Kind::Summoned { unit } => {
                self.follow(event, source() + text!(" summons ", " invoca a ") + story.unit(unit))
            }
            Kind::Placed { unit, at } => {
                self.follow(event, story.unit(unit) + text!(" stands on ", " se coloca en ") + cell(*at))
            }
            Kind::Walked { unit, to, .. } => self.lead(
                event,
                story.unit(unit) + Tone::Faint.of(Words::from(text!(" walks to ", " camina a ")) + cell(*to)),
            ),
            Kind::Leapt { unit, to } => {
                self.follow(event, story.unit(unit) + text!(" leaps to ", " salta a ") + cell(*to))
            }
            Kind::Pushed { unit, to } => {
                self.follow(event, story.unit(unit) + text!(" is pushed to ", " se desplaza a ") + cell(*to))
            }
            Kind::Ground { at, status: id, stacks } if *stacks > 0.0 => {
                self.follow(event, status(id) + times(*stacks) + text!(" covers ", " cubre ") + cell(*at))
            }
            Kind::Ground { at, status: id, .. } => {
                self.flush();
                self.line(event, 1, status(id) + text!(" ends on ", " termina en ") + cell(*at));
            }
            Kind::Roll { name, kind, odds, result } => self.detail(roll(name, *kind, odds, result)),
            Kind::Factor { routine, .. } => {
                let factor = |event: &Event| match &event.kind {
                    Kind::Factor { name, value, .. } => Some(format!("{name}={}", exact(value))),
                    _ => None,
                };
                let label = routine.as_ref().map(|routine| format!("{routine}: ")).unwrap_or_default();
                self.detail(Words::from(label) + Words::join(run.iter().filter_map(factor), ", "));
            }
        }
    }

    fn draw(&mut self) {
        if let Some(sketch) = &mut self.sketch {
            sketch.draw(self.page, MARGIN);
        }
    }

    fn pool(&mut self, event: &'a Event, unit: &'a UnitId, id: &'a str, change: f64, after: f64, asked: f64) {
        let Some(pool) = self.story.pool(id) else { return };
        let (sign, tone) = if asked < 0.0 { ("-", Tone::Bad) } else { ("+", Tone::Good) };
        let (cause, marks) = self.cause(event);
        let mut words =
            cause + self.story.unit(unit) + " " + tone.of(Words::from(sign) + level(change.abs()) + " " + &pool.name);
        if level(asked) != level(change) {
            words = words + Tone::Faint.of(text!(" (of {asked})", " (de {asked})", asked = level(asked.abs())));
        }
        words = words + marks;
        let max = self.maximums.get(&(unit, id)).copied().unwrap_or(after);
        // A narrow page gets a shorter gauge, and a line that is too long for it gets none.
        let room = self.page.width().saturating_sub(2 * (MARGIN + 1) + 2 + self.page.measure(&level(max).into()));
        let width = if room < GAUGE_COLUMN + GAUGE_WIDTH { GAUGE_WIDTH / 2 } else { GAUGE_WIDTH };
        let left = match room.checked_sub(width).filter(|room| self.page.measure(&words) <= *room) {
            Some(room) => {
                let padding = self.page.padding(&words, GAUGE_COLUMN.min(room));
                Words::from(padding) + " " + gauge(after / max, width, Tone::Plain) + " "
            }
            None => Tone::Faint.of(" → "),
        };
        self.line(event, 1, words + left + level(after));
    }

    fn lesser_pool(&mut self, changes: &[Event], id: &str) {
        let story = self.story;
        let told = |event: &Event| {
            let Kind::Pool { unit, before, after, asked, .. } = &event.kind else { return None };
            let change = Words::from(if *asked < 0.0 { " -" } else { " +" }) + level((after - before).abs());
            Some(story.unit(unit) + change + " → " + level(*after))
        };
        let name = story.pool(id).map(|pool| pool.name.clone()).unwrap_or_default();
        let words = Tone::Faint.of(Words::from(name) + ": " + Words::join(changes.iter().filter_map(told), ", "));
        // Marks are about harm and help, so they wait for a vital pool.
        let cause = self.status_label(&changes[0]);
        self.line(&changes[0], 1, cause + words);
    }

    /// Who did it, where the lines above do not say: a plain attack, or a hit that lands after other things.
    fn doer(&self, event: &Event, target: Option<&UnitId>) -> Words {
        let is_told =
            self.cast.is_some_and(|it| (&it.source, &it.origin, it.time) == (&event.source, &event.origin, event.time));
        match &event.origin {
            None if event.source.is_some() && target != Some(&event.source) => self.story.unit(&event.source) + " → ",
            Some(origin @ Origin::Ability(_)) if !is_told => {
                self.story.unit(&event.source) + " (" + self.story.origin(origin) + ") → "
            }
            _ => Words::default(),
        }
    }

    /// What goes before an effect and after it: the number of its hit or the status that did it, and its marks.
    /// Marks that led to something else are told first.
    fn cause(&mut self, event: &Event) -> (Words, Words) {
        let is_new_hit = self.hit.is_some_and(|(hit, is_named)| !is_named && hit.origin == event.origin);
        let first_own = self.marks.iter().position(|mark| mark.origin == event.origin);
        let own = self.marks.split_off(if is_new_hit { 0 } else { first_own.unwrap_or(self.marks.len()) });
        self.tell_marks();
        (
            self.status_label(event) + self.hit_label(event) + self.doer(event, event.kind.subject()),
            self.bracket(&own, event),
        )
    }

    fn status_label(&mut self, event: &Event) -> Words {
        self.trigger.take_if(|trigger| trigger.origin == event.origin);
        self.announce_trigger();
        match &event.origin {
            Some(origin @ Origin::Status(_)) => Tone::Caution.of(self.story.origin(origin)) + ": ",
            _ => Words::default(),
        }
    }

    fn hit_label(&mut self, event: &Event) -> Words {
        let Some((hit, is_named)) = self.hit.as_mut().filter(|(hit, _)| hit.origin == event.origin) else {
            return Words::default();
        };
        *is_named = true;
        match (&hit.origin, &hit.kind) {
            (Some(origin), Kind::Hit { number, moment, .. }) if self.flurries.contains(origin) => {
                let is_apart = self.story.replay.timeline == Timeline::Turn;
                let moment = if is_apart { Words::from(" +") + seconds(*moment) } else { Words::default() };
                Tone::Faint.of(Words::from(format!("#{number}")) + moment + " ")
            }
            _ => Words::default(),
        }
    }

    /// A mark that something other than `about` made, such as a shield, says so.
    fn bracket(&self, marks: &[&Event], about: &Event) -> Words {
        let mark = |event: &&Event| {
            let Kind::Tally { tally, amount, .. } = &event.kind else { return None };
            let other = event.origin.as_ref().filter(|_| event.origin != about.origin);
            let other = other.map(|origin| Words::from(self.story.origin(origin)) + ": ").unwrap_or_default();
            let amount = if *amount == 1.0 { Words::default() } else { Words::from(" ") + level(*amount) };
            let names = &self.story.replay.names;
            let name = names.marks.get(tally).map_or_else(|| named(&names.tallies, tally), |mark| mark.name.clone());
            Some(Words::from("[") + other + name + amount + "]")
        };
        marks.iter().filter_map(mark).fold(Words::default(), |all, mark| all + " " + Tone::Strong.of(mark))
    }

    /// Tells the marks that led to no change, such as a miss or a hit that a shield took whole.
    fn tell_marks(&mut self) {
        let marks = std::mem::take(&mut self.marks);
        let Some(&first) = marks.first() else { return };
        let hit = self.hit.filter(|(hit, is_named)| !is_named || hit.origin == first.origin).map(|(hit, _)| hit);
        let about = hit.unwrap_or(first);
        let waiting = self.trigger.take();
        // A hit may strike others than its target, so only a trigger's bearer or the doer can be named.
        let trigger =
            self.marked.take().filter(|it| hit.is_some() && marks.iter().any(|mark| mark.origin == it.origin));
        let bearer = trigger.and_then(|trigger| trigger.kind.subject());
        let label = self.status_label(about) + self.hit_label(about);
        let whose = match (bearer, self.doer(about, Some(bearer.unwrap_or(&about.source)))) {
            (Some(bearer), doer) => doer + self.story.unit(bearer),
            (None, doer) if doer.is_empty() => self.story.unit(&about.source),
            (None, doer) => doer + "…",
        };
        self.line(first, 1, label + whose + self.bracket(&marks, about));
        self.trigger = waiting;
    }

    /// Tells what is still waiting.
    fn settle(&mut self) {
        self.tell_marks();
        self.announce_trigger();
    }

    /// Ends the hit too.
    fn flush(&mut self) {
        self.settle();
        self.hit = None;
    }

    fn announce_trigger(&mut self) {
        let Some(event) = self.trigger.take() else { return };
        let (Some(origin), Some(bearer)) = (&event.origin, event.kind.subject()) else { return };
        self.tell_marks();
        let words = Tone::Caution.of(self.story.origin(origin))
            + text!(" fires for ", " se activa en ")
            + self.story.unit(bearer);
        self.line(event, 1, words);
    }

    /// Tells what was waiting and can have nothing to do with the next event.
    fn catch_up(&mut self, next: &Event) {
        let mut waiting = self.marks.iter().copied().chain(self.hit.map(|(hit, _)| hit)).chain(self.trigger);
        if waiting.any(|it| it.time != next.time) {
            self.flush();
        }
        if self.marks.iter().any(|mark| mark.origin == next.origin && mark.source != next.source) {
            self.tell_marks();
        }
        let Some(turn) = self.turn.take_if(|turn| next.kind != Kind::Round || next.time != turn.time) else { return };
        let Kind::Turn { clock } = &turn.kind else { return };
        let clock = Tone::Faint.of(Words::from(": ") + named(&self.story.replay.names.clocks, clock));
        self.line(turn, 0, self.story.unit(&turn.source) + clock);
    }

    /// Something that a unit does.
    fn lead(&mut self, event: &Event, words: Words) {
        self.flush();
        self.line(event, 0, words);
    }

    /// Something that comes of it.
    fn follow(&mut self, event: &Event, words: Words) {
        // A hit's marks are about its blows, and this may befall anyone.
        if self.hit.is_some_and(|(hit, _)| self.marks.iter().any(|mark| mark.origin == hit.origin)) {
            self.tell_marks();
        }
        let (cause, marks) = self.cause(event);
        self.line(event, 1, cause + words + marks);
    }

    fn detail(&mut self, words: Words) {
        self.announce_trigger();
        self.page.paragraph(MARGIN + 2, 1, Tone::Faint.of(words));
    }

    fn line(&mut self, event: &Event, depth: usize, words: Words) {
        let is_new = self.time.replace(event.time) != Some(event.time);
        let time = if is_new { Tone::Faint.of(seconds(event.time)) } else { Words::default() };
        let margin = Words::from(self.page.padding(&time, 2 * MARGIN - 2)) + time + "  ".repeat(depth + 1);
        self.page.line(margin + words);
    }
}

fn times(stacks: f64) -> Words {
    if stacks == 1.0 { Words::default() } else { Words::from(" ×") + amount(stacks) }
}

/// As a script would write it, so that it can be pasted into `liza eval`.
fn exact(value: &Value) -> String {
    match value {
        Value::Number(number) if number.abs() >= 1e-3 && number.abs() < 1e15 => trimmed(*number, 6).en.replace(',', ""),
        other => other.to_string(),
    }
}

fn roll(name: &str, dice: Dice, odds: &[f64], result: &Value) -> Words {
    let number = |odds: &f64| exact(&Value::Number(*odds));
    let odds = match (dice, odds) {
        (Dice::Chance, [chance]) => text!("{chance}%", "{chance} %", chance = trimmed(chance * 100.0, 3)),
        (Dice::Whole | Dice::Uniform, [low, high]) => {
            let (low, high) = (number(low), number(high));
            text!("{low} to {high}", "de {low} a {high}")
        }
        _ => Text::same(odds.iter().map(number).collect::<Vec<_>>().join(" : ")),
    };
    let result = match result {
        Value::Bool(true) => text!("yes", "sí"),
        Value::Bool(false) => text!("no", "no"),
        other => Text::same(exact(other)),
    };
    text!("roll {name} ({odds}): {result}", "tirada {name} ({odds}): {result}", odds = odds, result = result).into()
}
