//! One thing's card.

use super::units::whose;
use crate::command::numbers::figure;
use crate::command::page::{Page, Tone, Words};
use liza_lab::catalog::{Card, Fact, Sheet, SlotLine, StatLine};
use liza_lab::replay::Value;
use liza_lang::{Text, text};

pub(in crate::command) fn card(page: &mut Page, card: &Card) {
    let item = &card.item;
    page.gap();
    page.paragraph(0, 1, Tone::Strong.of(&item.name) + Tone::Faint.of(format!("  {}.{}", item.kind, item.id)));
    item.description.iter().for_each(|description| page.paragraph(0, 0, description));
    page.gap();
    let row = |fact: &Fact| {
        let is_assumed = card.assumed.values.iter().any(|key| key.id == fact.id);
        let note = is_assumed.then(|| Tone::Caution.of(text!("  (assumed)", "  (supuesto)")));
        let word: Vec<&str> = fact.name.iter().chain(&fact.description).map(String::as_str).collect();
        let word = (!word.is_empty()).then(|| Tone::Faint.of(format!("  {}", word.join(": "))));
        vec![(&fact.id).into(), Tone::Strong.of(&fact.value) + note.unwrap_or_default() + word.unwrap_or_default()]
    };
    page.table("lw", card.values.iter().map(row));
    for passage in &card.scripts {
        page.gap();
        page.paragraph(1, 0, Tone::Faint.of(&passage.id));
        passage.script.lines().for_each(|line| page.line(format!("    {line}")));
    }
    if let Some(grid) = &card.table {
        let titles = [Words::default()].into_iter().chain(grid.columns.iter().map(|title| Tone::Faint.of(title)));
        let titles = Some(titles.collect()).filter(|_| !grid.columns.is_empty());
        let rows = grid.rows.iter().map(|row| row.iter().map(Words::from).collect());
        page.gap();
        page.figures(&titles.into_iter().chain(rows).collect::<Vec<_>>());
    }
    for (index, unit) in card.units.iter().enumerate() {
        page.gap();
        if item.kind == "scenario" {
            let side = &unit.side;
            let first_of_side = card.units.iter().position(|other| other.side == *side).unwrap_or(index);
            let sides_before = card.units[..first_of_side].chunk_by(|a, b| a.side == b.side).count();
            page.line(
                Tone::Side(sides_before).of(&unit.name)
                    + Tone::Faint.of(Words::from("  ") + whose(&unit.id, &unit.name, side)),
            );
        }
        sheet(page, unit);
    }
    page.gap();
    let mut caveat = |label: Text, words: Words| page.paragraph(1, 1, Tone::Caution.of(label) + words);
    let unmarked = card.assumed.values.iter().filter(|key| card.values.iter().all(|fact| fact.id != key.id));
    let keys = Some(Words::join(unmarked.map(|key| &key.name), ", ")).filter(|keys| !keys.is_empty());
    for assumed in keys.into_iter().chain(card.assumed.notes.iter().map(Words::from)) {
        caveat(text!("Assumed: ", "Supuesto: "), assumed);
    }
    card.unmodelled.iter().for_each(|note| caveat(text!("Not simulated: ", "Sin simular: "), note.into()));
    card.place
        .iter()
        .for_each(|place| page.paragraph(1, 1, Tone::Faint.of(text!("Defined at {place}", "Definido en {place}"))));
}

fn sheet(page: &mut Page, sheet: &Sheet) {
    let is_worked_out = |stat: &StatLine| stat.value.is_some() && stat.value != stat.base;
    let is_nothing = |value: &Option<Value>| matches!(value, None | Some(Value::Number(0.0)));
    let mut rows = Vec::new();
    if sheet.stats.iter().any(is_worked_out) {
        let titles = [Text::default(), Text::default(), text!("Base", "Base"), text!("In a fight", "En combate")];
        rows.push(titles.map(|title| Tone::Faint.of(title)).into());
    }
    for stat in sheet.stats.iter().filter(|stat| !(is_nothing(&stat.base) && is_nothing(&stat.value))) {
        let [base, value] =
            stat.named.each_ref().map(|it| it.as_ref().map(|it| figure(it, stat.percent)).unwrap_or_default());
        let mut row = vec![(&stat.name).into(), Tone::Faint.of(&stat.id), base.into()];
        row.extend(is_worked_out(stat).then(|| Tone::Strong.of(value)));
        rows.push(row);
    }
    page.table("llr", rows);
    page.gap();
    let mut rows = Vec::new();
    for (slots, title) in
        [(&sheet.abilities, text!("Abilities", "Habilidades")), (&sheet.equip, text!("Equipment", "Equipo"))]
    {
        for group in slots.chunk_by(|one, next| one.group == next.group) {
            let title = group[0].group.as_ref().map_or(title.clone(), |it| Text::same(&it.name));
            rows.push(vec![Tone::Faint.of(title), Words::join(group.iter().map(slot), ", ")]);
        }
    }
    rows.push(vec![Tone::Faint.of(text!("Policy", "Táctica")), (&sheet.policy.name).into()]);
    page.table("lw", rows);
    if let Some(reason) = &sheet.refused {
        let label = text!("Its stats cannot be worked out here: ", "Sus atributos no se pueden calcular aquí: ");
        page.paragraph(1, 1, Tone::Caution.of(label) + reason);
    }
}

fn slot(slot: &SlotLine) -> String {
    let values: Vec<_> = slot.values.iter().map(|(id, value)| format!("{id} {value}")).collect();
    if values.is_empty() { slot.name.clone() } else { format!("{} ({})", slot.name, values.join(", ")) }
}
