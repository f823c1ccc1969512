//! What a result leaves out, and what it rests on.

use crate::command::document::Document;
use crate::command::numbers::figure;
use crate::command::page::{Tone, Words};
use liza_lab::Report;
use liza_lab::report::{Assumed, Guess, Unmodelled};
use liza_lang::{Names, text};

pub(in crate::command) fn caveats(document: &mut Document, unmodelled: &[Unmodelled], guesses: &[Assumed]) {
    if !unmodelled.is_empty() {
        document.heading(text!("Not simulated", "Sin simular"));
    }
    for gap in unmodelled {
        document.text(Tone::Caution.of(&gap.thing.name) + ": " + &gap.note);
    }
    if !guesses.is_empty() {
        let what = text!(
            "guesses in the rules, to check against the game",
            "conjeturas de las reglas, por comprobar en el juego"
        );
        document.section(text!("Assumed", "Supuesto"), what);
        assumed(document, guesses);
    }
}

pub(super) fn idle(document: &mut Document, report: &Report) {
    if !report.idle.is_empty() {
        document.heading(text!("Never cast or fired", "Nunca se usó ni se activó"));
    }
    for unit in &report.units {
        let names = Words::join(report.idle.iter().filter(|it| it.unit == unit.id).map(|it| &it.thing.name), ", ");
        if !names.is_empty() {
            document.text(Tone::Caution.of(super::units::label(unit, report)) + ": " + names);
        }
    }
}

/// A guess that was made of several things gets one line, and each thing one for the rest.
fn assumed(document: &mut Document, all: &[Assumed]) {
    let mut shared: Names<Vec<(&Assumed, &Guess)>> = Names::new();
    for thing in all {
        for guess in thing.values.iter().filter(|guess| can_be_shared(thing, guess)) {
            shared.entry(guess.name.clone()).or_default().push((thing, guess));
        }
    }
    shared.retain(|_, guesses| guesses.len() > 1);
    for thing in all {
        let own = thing.values.iter().filter(|it| !(can_be_shared(thing, it) && shared.contains_key(&it.name)));
        let told = |guess: &Guess| match value(guess) {
            Some(value) if guess.id == "default" => value,
            Some(value) => Words::from(&guess.name) + " = " + value,
            None => Words::from(&guess.name),
        };
        let words = Words::join(own.map(told).chain(thing.notes.iter().map(Words::from)), "; ");
        if !words.is_empty() {
            document.text(Words::from(&thing.thing.name) + ": " + Tone::Faint.of(words));
        }
    }
    // Whole keys have no value to show, so those that were guessed of the same things share a line.
    let mut keys: Names<Vec<&String>> = Names::new();
    for (name, guesses) in &shared {
        if guesses.iter().all(|(_, guess)| guess.figure.is_none()) {
            let things: Vec<&str> = guesses.iter().map(|(thing, _)| thing.thing.name.as_str()).collect();
            keys.entry(things.join(", ")).or_default().push(name);
            continue;
        }
        let mut by_value: Names<Vec<_>> = Names::new();
        guesses.iter().for_each(|it| by_value.entry(it.1.value.clone().unwrap_or_default()).or_default().push(*it));
        let told = |same: &Vec<(&Assumed, &Guess)>| {
            let things = Words::join(same.iter().map(|(thing, _)| &thing.thing.name), ", ");
            value(same[0].1).map_or(things.clone(), |value| value + " (" + things + ")")
        };
        let (first, rest) = name.split_at(name.ceil_char_boundary(1));
        let words = Tone::Faint.of(Words::join(by_value.values().map(told), "; "));
        document.text(Words::from(first.to_uppercase() + rest) + ": " + words);
    }
    for (things, names) in keys {
        let whose = text!("Guessed for {things}: ", "Se supone en {things}: ");
        document.text(Words::from(whose) + Tone::Faint.of(Words::join(names, ", ")));
    }
}

/// A preset's stats read best together.
fn can_be_shared(thing: &Assumed, guess: &Guess) -> bool {
    guess.id != "default" && (thing.thing.kind != "preset" || guess.value.is_none())
}

fn value(guess: &Guess) -> Option<Words> {
    guess.figure.as_ref().map(|it| Words::join(it.items.iter().map(|item| figure(item, it.percent)), " / "))
}
