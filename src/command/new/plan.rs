//! What each column of the designer's sheet is taken for.

use super::roles::{Role, rank};
use super::sheet::{Column, Sheet};
use super::template::quoted;
use liza_lang::{Builtin, Text, text};
use liza_rules::Rules;
use liza_rules::tables::identifier;

/// Ids that the format or the starter game has a use for.
const TAKEN: &str = "id name description assumed unmodelled like template tags preset policy equip abilities equipment at \
    round battle swing max_hp";

/// What heads a column of abilities' names.
const ABILITIES: &str = "abilities ability skills skill spells moves habilidades habilidad hechizos movimientos";

pub(super) struct Taken<'a> {
    pub column: &'a Column<'a>,
    pub what: What,
    /// Its numbers are shares.
    pub is_share: bool,
    pub out_of_100: bool,
}

pub(super) enum What {
    /// A preset's key that is no stat.
    Key(String),
    Role(Role),
    /// A stat of the game that is patched.
    Stat(String),
    /// A new stat, which no rule reads.
    Spare(String),
    /// Why not.
    Unused(Text),
}

/// For a new game.
pub(super) fn fresh<'a>(sheet: &'a Sheet) -> Vec<Taken<'a>> {
    let mut plan = labelled(sheet);
    for role in Role::ALL {
        let has = |role| of(&plan, role).is_some();
        let is_wanted = match role {
            Role::Interval => !has(Role::AttackSpeed),
            Role::Speed => !has(Role::AttackSpeed) && !has(Role::Interval),
            Role::CritDamage => has(Role::Crit),
            _ => true,
        };
        let fitting = free(&mut plan)
            .filter_map(|taken| Some((role.rank(&taken.column.title.text)?, fit(role, taken.column)?, taken)));
        if let Some((_, fitted, taken)) = fitting.min_by_key(|(rank, ..)| *rank).filter(|_| is_wanted) {
            *taken = fitted;
        }
    }
    let mut ids: Vec<String> = TAKEN.split(' ').chain(Role::ALL.map(Role::id)).map(String::from).collect();
    for taken in free(&mut plan).filter(|taken| taken.column.is_all_numbers()) {
        let stem = identifier(liza_rules::tables::without_unit(&taken.column.title.text));
        let stem = if stem.is_empty() { "stat".into() } else { stem };
        let mut numbered = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        let id = numbered.find(|id| !ids.contains(id) && !Builtin::takes_member(id)).unwrap_or_default();
        ids.push(id.clone());
        *taken = Taken::new(taken.column, What::Spare(id), taken.column.says_percent(), 1.0);
    }
    plan
}

/// For a patch: a column goes to the stat with its name, or else to one that is called something of the same meaning.
pub(super) fn onto<'a>(sheet: &'a Sheet, rules: &Rules) -> Vec<Taken<'a>> {
    let mut plan = labelled(sheet);
    let settable = || rules.stats.iter().filter(|stat| stat.formula.is_none()).map(|stat| &stat.setting);
    let stat = |column, id: &str| {
        let setting = settable().find(|it| it.about.id == id)?;
        Some(Taken::new(column, What::Stat(id.into()), setting.percent, setting.max.min(10.0)))
    };
    for taken in free(&mut plan) {
        match rules.preset_column(&taken.column.title.text) {
            Some(path) if path == "id" || path == "name" => {}
            Some(path) => match path.strip_prefix("stats.") {
                Some(id) => stat(taken.column, id).into_iter().for_each(|found| *taken = found),
                None => taken.what = What::Key(path),
            },
            None if taken.column.is_all_numbers() => {
                taken.what = What::Unused(text!("the game has no such stat", "el juego no tiene ese atributo"));
            }
            None => {}
        }
    }
    for role in Role::ALL {
        let ranked = settable().filter_map(|it| {
            let names = [&it.about.name.en, &it.about.name.es, &it.about.id];
            Some((names.into_iter().find_map(|name| role.rank(name))?, &it.about.id))
        });
        let is_given = |id: &&String| plan.iter().any(|taken| matches!(&taken.what, What::Stat(other) if other == *id));
        let Some(id) = ranked.min().map(|(_, id)| id).filter(|id| !is_given(id)) else { continue };
        let fitting = free(&mut plan).filter(|it| !it.column.figures.is_empty());
        if let Some((_, taken)) =
            fitting.filter_map(|it| Some((role.rank(&it.column.title.text)?, it))).min_by_key(|it| it.0)
        {
            stat(taken.column, id).into_iter().for_each(|found| *taken = found);
        }
    }
    plan
}

pub(super) fn of<'a, 'b>(plan: &'b [Taken<'a>], role: Role) -> Option<&'b Taken<'a>> {
    plan.iter().find(|taken| matches!(taken.what, What::Role(found) if found == role))
}

/// With the ids, names and descriptions found, and the rest unused.
fn labelled<'a>(sheet: &'a Sheet) -> Vec<Taken<'a>> {
    let is_description = |it: &Column| rank("description descripcion desc", &it.title.text).is_some();
    let description = sheet.columns.iter().position(is_description);
    let taken = |(position, column): (usize, &'a Column)| {
        let keys = [(sheet.id, "id"), (sheet.name, "name"), (description, "description")];
        let what = match keys.into_iter().find(|(found, _)| *found == Some(position)) {
            Some((_, key)) => What::Key(key.into()),
            None => What::Unused(why_not(column)),
        };
        Taken::new(column, what, false, 1.0)
    };
    sheet.columns.iter().enumerate().map(taken).collect()
}

fn why_not(column: &Column) -> Text {
    match column.cells.iter().find(|cell| !cell.is_numeric()).map(|cell| cell.address()) {
        _ if column.title.is_note() => text!("its header begins with `#`", "su encabezado empieza por `#`"),
        _ if column.cells.is_empty() => text!("it is empty", "está vacía"),
        _ if column.figures.is_empty() && rank(ABILITIES, &column.title.text).is_some() => text!(
            "write these abilities, then change its `false` to \"abilities\" under `[spreadsheet.columns]`",
            "escribe estas habilidades y cambia su `false` por \"abilities\" en `[spreadsheet.columns]`"
        ),
        _ if column.figures.is_empty() => text!("it holds no numbers", "no contiene números"),
        Some(cell) => text!("{cell} is not a number", "{cell} no es un número"),
        None => text!("it only numbers the rows", "solo numera las filas"),
    }
}

fn free<'a, 'b>(plan: &'b mut [Taken<'a>]) -> impl Iterator<Item = &'b mut Taken<'a>> {
    let is_label = |column: &Column| column.title.is_note() || rank("id no n num", &column.title.text).is_some();
    plan.iter_mut().filter(move |taken| matches!(taken.what, What::Unused(_)) && !is_label(taken.column))
}

/// The column in that role, unless its numbers cannot mean that: an accuracy of 7 or 450 is a rating, not a chance.
fn fit<'a>(role: Role, column: &'a Column) -> Option<Taken<'a>> {
    let is_share = role.is_chance() || role == Role::CritDamage || role == Role::Def && column.says_percent();
    let taken = Taken::new(column, What::Role(role), is_share, if role == Role::CritDamage { 10.0 } else { 1.0 });
    let values = column.values(taken.out_of_100);
    // A cell that is no number among numbers, or a formula with no value, is the loader's to name.
    let (Some(least), Some(most)) = (values.first(), values.last()) else {
        return column.cells.iter().any(|cell| !cell.is_words()).then_some(taken);
    };
    let fits = match role {
        Role::Hp | Role::Atk => true,
        _ if *least < 0.0 => false,
        Role::Accuracy => *most <= 1.0 && values[values.len() / 2] >= 0.4,
        Role::CritDamage => *least >= 1.0,
        Role::AttackSpeed | Role::Interval => *most <= 20.0 && *most > 0.0,
        _ => !is_share || *most <= 1.0,
    };
    fits.then_some(taken)
}

impl Column<'_> {
    /// A formula that failed among them is the loader's to name.
    fn is_all_numbers(&self) -> bool {
        !self.figures.is_empty() && self.cells.iter().all(|cell| cell.is_numeric() || cell.is_broken())
    }
}

impl<'a> Taken<'a> {
    /// `most` is the largest share that is likely.
    fn new(column: &'a Column, what: What, is_share: bool, most: f64) -> Self {
        Self { column, what, is_share, out_of_100: is_share && column.is_out_of_100(most) }
    }

    pub fn key(&self) -> Option<&str> {
        match &self.what {
            What::Role(role) => Some(role.id()),
            What::Key(key) | What::Stat(key) | What::Spare(key) => Some(key),
            What::Unused(_) => None,
        }
    }

    /// Its line under `[spreadsheet.columns]`.
    pub fn mapping(&self) -> String {
        let (header, out_of) = (quoted(&self.column.title.text), if self.out_of_100 { 100 } else { 1 });
        match self.key().map(quoted) {
            Some(key) if self.out_of_100 || self.is_share && header.contains('%') => {
                format!("{header} = {{ key = {key}, out_of = {out_of} }}")
            }
            Some(key) => format!("{header} = {key}"),
            None => format!("{header} = false"),
        }
    }
}
