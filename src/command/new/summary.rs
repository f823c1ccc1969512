//! What `liza new` says: what it wrote, what it took each column for, and what to run next.

use super::game::default;
use super::plan::{Taken, What, of};
use super::roles::Role;
use super::sheet::Sheet;
use super::table::Table;
use crate::command::numbers::{amount, counted};
use crate::command::page::{Page, Tone, Words};
use liza_lang::{Text, text};
use liza_rules::tables::{Row, letters};
use serde_json::{Value, json};

const MAX_ROWS_NAMED: usize = 8;

pub(super) struct Summary<'a> {
    /// As it must be typed to mean the folder.
    pub folder: &'a str,
    pub parent: Option<&'a str>,
    pub files: Vec<&'a str>,
    /// With its name in the folder.
    pub table: Option<(&'a Table, &'a str)>,
    pub units: Option<(&'a Sheet<'a>, &'a [Taken<'a>])>,
}

impl Summary<'_> {
    pub fn json(&self) -> Value {
        let column = |taken: &Taken| {
            let is_used = !matches!(taken.what, What::Spare(_) | What::Unused(_));
            json!({ "column": letters(taken.column.title.column), "header": taken.column.title.text, "key": taken.key(), "used": is_used })
        };
        let columns: Vec<_> = self.units.iter().flat_map(|(_, plan)| *plan).map(column).collect();
        json!({ "files": self.files, "table": self.table.map(|(_, name)| name), "columns": columns })
    }

    pub fn print(&self, page: &mut Page) {
        let folder = self.folder;
        page.line(
            Tone::Good.of("✓ ")
                + match self.parent {
                    Some(parent) => {
                        text!("made {folder}, a patch on {parent}", "creado {folder}, un parche de {parent}")
                    }
                    None => text!("made the game {folder}", "creado el juego {folder}"),
                },
        );
        page.gap();
        let files = self.files.iter().map(|file| (*file, self.purpose(file)));
        let table = self.table.map(|(table, name)| (name, self.whereabouts(table, name)));
        page.table("lw", files.chain(table).map(|(file, purpose)| vec![file.into(), Tone::Faint.of(purpose)]));
        if let Some((sheet, plan)) = self.units {
            self.columns(sheet, plan, page);
        }
        page.heading(text!("Next", "Ahora"));
        for (command, purpose) in self.next() {
            page.line(Tone::Faint.of(Words::from("  # ") + purpose));
            page.line(format!("  liza {command}"));
        }
    }

    fn purpose(&self, file: &str) -> Text {
        match file {
            "rules.toml" if self.parent.is_some() => text!("what the patch changes", "lo que cambia el parche"),
            "rules.toml" => text!("stats, turn order and damage", "atributos, orden de turnos y daño"),
            "units.toml" if self.table.is_none() => text!("three units", "tres unidades"),
            "units.toml" | "spreadsheet.toml" => text!("how the sheet is read", "cómo se lee la hoja"),
            "abilities.toml" => text!("what units can do", "lo que pueden hacer las unidades"),
            "scenarios/duel.toml" => text!("a fight", "un combate"),
            "scenarios/mirror.toml" => text!("a fight of equal sides", "un combate entre bandos iguales"),
            _ => text!("tests of the rules", "pruebas de las reglas"),
        }
    }

    fn whereabouts(&self, table: &Table, name: &str) -> Text {
        let (typed, kept) = (&table.typed, std::path::Path::new(self.folder).join(name));
        if std::fs::canonicalize(typed).ok() == std::fs::canonicalize(kept).ok() {
            return text!("the numbers, read at each run", "las cifras, que se leen en cada ejecución");
        }
        text!(
            "a copy of {typed}, read at each run: change the numbers in this copy",
            "una copia de {typed}, que se lee en cada ejecución: cambia las cifras en esta copia"
        )
    }

    fn columns(&self, sheet: &Sheet, plan: &[Taken], page: &mut Page) {
        let units = counted(sheet.rows.len() as u64, text!("unit", "unidad"), text!("units", "unidades"));
        page.heading(match &sheet.grid.sheet {
            Some(name) => text!("{units} in the sheet {name}", "{units} en la hoja {name}", units = units),
            None => units,
        });
        let row = |taken: &Taken| {
            let title = taken.column.title;
            vec![
                Tone::Faint.of(letters(title.column)),
                (&title.text).into(),
                taken.key().unwrap_or_default().into(),
                meaning(taken, sheet, plan),
            ]
        };
        page.table("lllw", plan.iter().map(row));
        let needed = [(Role::Hp, text!("health", "vida")), (Role::Atk, text!("attack", "ataque"))];
        for (role, what) in needed.into_iter().filter(|(role, ..)| self.parent.is_none() && of(plan, *role).is_none()) {
            let id = role.id();
            page.gap();
            page.paragraph(1, 0, Tone::Caution.of(text!(
                "No column of numbers is headed as {what}, so every unit has {value}. To use one, set it to \"{id}\" in units.toml.",
                "Ninguna columna de números parece ser de {what}, así que todas las unidades tienen {value}. Para usar una, ponle \"{id}\" en units.toml.",
                what = what,
                value = amount(default(role, plan))
            )));
        }
        let named = |row: &Row| format!("{} ({:.24})", row.cells[0].row, row.cells[0].text);
        let mut rows: Vec<String> = sheet.left_out().take(MAX_ROWS_NAMED + 1).map(named).collect();
        rows.iter_mut().skip(MAX_ROWS_NAMED).for_each(|more| *more = "…".into());
        if !rows.is_empty() {
            let rows = rows.join(", ");
            page.gap();
            page.paragraph(
                1,
                0,
                text!(
                    "Rows taken for headings, notes or totals: {rows}.",
                    "Filas tomadas por títulos, notas o totales: {rows}."
                ),
            );
        }
        let others =
            self.table.iter().flat_map(|(table, _)| &table.grids).filter(|grid| grid.sheet != sheet.grid.sheet);
        let others = others.filter_map(|grid| grid.sheet.as_deref()).collect::<Vec<_>>().join(", ");
        if !others.is_empty() {
            page.gap();
            page.paragraph(
                1,
                0,
                text!(
                    "Sheets that are not read: {others}. `--sheet` chooses the one with the units.",
                    "Hojas que no se leen: {others}. `--sheet` elige la de las unidades."
                ),
            );
        }
    }

    fn next(&self) -> Vec<(String, Text)> {
        let typed = |word: &str| shlex::try_quote(word).map_or(word.into(), String::from);
        let (folder, duel) = (typed(self.folder), typed(&format!("{}/duel", self.folder)));
        let sim = (format!("sim {duel}"), text!("Who wins?", "¿Quién gana?"));
        let mut next: Vec<_> = self.files.contains(&"scenarios/duel.toml").then_some(sim).into_iter().collect();
        match self.parent.map(typed) {
            Some(parent) => next.push((
                format!("diff {parent} {folder}"),
                text!("What does the patch change?", "¿Qué cambia el parche?"),
            )),
            None => next.extend([
                (
                    format!("matrix {folder} --html balance.html"),
                    text!("Everyone against everyone", "Todos contra todos"),
                ),
                (
                    format!("test {folder}"),
                    text!("Do the rules still do what they should?", "¿Siguen haciendo las reglas lo que deben?"),
                ),
            ]),
        }
        next.push((format!("serve --rules {folder}"), text!("Open it in a browser", "Ábrelo en un navegador")));
        next
    }
}

fn meaning(taken: &Taken, sheet: &Sheet, plan: &[Taken]) -> Words {
    let meaning = match &taken.what {
        What::Key(key) if key == "name" => text!("the unit's name", "el nombre de la unidad").into(),
        What::Key(_) | What::Stat(_) => Words::default(),
        What::Role(role) => role.meaning().into(),
        What::Spare(_) => {
            Tone::Caution.of(text!("a stat that no rule uses yet", "un atributo que aún no usa ninguna regla"))
        }
        What::Unused(why) => Tone::Caution.of(text!("not read: {why}", "no se lee: {why}", why = why)),
    };
    let has_plain = taken.column.figures.iter().any(|figure| !figure.is_percent);
    let scale = if taken.out_of_100 { text!("out of 100", "sobre 100") } else { text!("1 is 100%", "1 es el 100 %") };
    let scale = (taken.is_share && has_plain).then_some(scale);
    let default = match taken.what {
        What::Role(role) => Some(default(role, plan)),
        _ => None,
    };
    let gaps = default.filter(|_| taken.column.cells.len() < sheet.rows.len());
    let gaps = gaps.map(|value| text!("{value} where it is empty", "{value} donde está vacía", value = amount(value)));
    let parts = [meaning].into_iter().chain(scale.into_iter().chain(gaps).map(Words::from));
    Words::join(parts.filter(|part| !part.is_empty()), "; ")
}
