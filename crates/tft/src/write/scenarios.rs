//! Two scenarios to run at once, and to copy from.

use super::document::{Document, both_languages, list, table};
use crate::data::Champion;
use liza_lang::{Text, text};
use toml_edit::{ArrayOfTables, InlineTable, Item};

/// Columns of the front and the back row, for the first side.
const FRONT: [i64; 4] = [3, 2, 4, 5];
const BACK: [i64; 3] = [1, 3, 5];

/// `mirror`, then `boards`.
pub fn scenarios(champions: &[(String, &Champion)]) -> [String; 2] {
    let mut by_cost: Vec<_> = champions.iter().collect();
    by_cost.sort_by(|(_, a), (_, b)| a.cost.0.unwrap_or(0.0).total_cmp(&b.cost.0.unwrap_or(0.0)));
    let line = |is_melee: bool| {
        let fits = |champion: &Champion| (champion.stat("range").unwrap_or(1.0) < 2.0) == is_melee;
        let (fitting, others): (Vec<_>, Vec<_>) = by_cost.iter().partition(|(_, champion)| fits(champion));
        fitting.into_iter().chain(others).map(|(id, _): &&(String, _)| id.as_str()).cycle()
    };
    let board = |skip| -> Vec<(&str, [i64; 2])> {
        let front = line(true).skip(skip).step_by(2).zip(FRONT.map(|x| [x, 3]));
        front.chain(line(false).skip(skip).step_by(2).zip(BACK.map(|x| [x, 0]))).collect()
    };
    [
        scenario(text!("Equal boards", "Tableros iguales"), [board(0), board(0)]),
        scenario(text!("Two boards of cheap champions", "Dos tableros de campeones baratos"), [board(0), board(1)]),
    ]
}

fn scenario(name: Text, boards: [Vec<(&str, [i64; 2])>; 2]) -> String {
    let mut file = Document::new(
        "An example, which each import replaces. Copy it, and change its champions, stars, items and cells.\n\
         `rules` is the path from this file to the set's folder, so change it in a copy that you keep elsewhere.",
    );
    file.root = table([("rules", "..".into()), ("name", both_languages(name))]);
    let side = |(name, board): (&str, Vec<(&str, [i64; 2])>)| {
        let unit = |(preset, [x, y]): (&str, [i64; 2])| {
            let at = if name == "A" { [x, y] } else { [6 - x, 7 - y] };
            let stats = InlineTable::from_iter([("star", 2)]);
            table([("preset", preset.into()), ("stats", stats.into()), ("equip", list([""; 0])), ("at", list(at))])
        };
        let mut side = table([("name", name.into())]);
        side["unit"] = Item::ArrayOfTables(board.into_iter().map(unit).collect());
        side
    };
    file.root["side"] = Item::ArrayOfTables(["A", "B"].into_iter().zip(boards).map(side).collect::<ArrayOfTables>());
    file.finish()
}
