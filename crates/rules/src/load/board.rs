//! Reads the board, areas, and what abilities and statuses say about them.

use super::about::things;
use super::{Scripts, named};
use crate::tree::Node;
use crate::{Aiming, Area, Board, Hears, Loaded, Status};
use liza_board::{
    Anchor, Cell, Figure, Grid, MAX_AIMED_CELLS, MAX_REACH, MAX_SIDE, Preference, Priority, Tiling, Zone,
};
use liza_lang::ir::{ExprKind, Order, Script};
use liza_lang::{ClockShape, Diagnostic, Scope, Vocabulary, text};

const FIGURES: [&str; 5] = ["radius", "block", "line", "cone", "cells"];

const PRIORITIES: [(&str, Priority); 4] = [
    ("most_targets", Priority::MostTargets),
    ("shortest_walk", Priority::ShortestWalk),
    ("best_target", Priority::BestTarget),
    ("most_distance", Priority::MostDistance),
];

pub(super) struct Space<'a> {
    pub board: Option<Board>,
    pub areas: Vec<Area>,
    /// `[board]`, which holds the defaults for abilities.
    node: Option<&'a Node>,
}

impl<'a> Space<'a> {
    pub fn declare(root: &'a Node, words: &mut Vocabulary) -> Loaded<Self> {
        let mut space = Self { board: root.read("board", board)?, areas: Vec::new(), node: root.given("board") };
        for (id, node) in things(root, "area")? {
            words.areas.insert(id.into());
            space.areas.push(space.area(node)?);
        }
        Ok(space)
    }

    /// An ability's area: a name, or a table in place.
    pub fn area_of(&mut self, node: &Node, words: &Vocabulary) -> Loaded<usize> {
        if !node.is_table() {
            return named(node, text!("area", "el área"), words.areas.iter());
        }
        let area = self.area(node)?;
        Ok(self.areas.iter().position(|known| *known == area).unwrap_or_else(|| {
            self.areas.push(area);
            self.areas.len() - 1
        }))
    }

    /// The keys are checked without a board too, so that a mistake shows in every mode.
    pub fn aiming(
        &self,
        node: &Node,
        target: &Script,
        number: &Scope,
        scripts: &mut Scripts,
    ) -> Loaded<Option<Aiming>> {
        let Some(range) = scripts.tunable(node, "range", number)? else {
            let Some((key, idle)) = ["move", "prefer"].iter().find_map(|key| Some((key, node.given(key)?))) else {
                return Ok(None);
            };
            let message = text!("`{key}` does nothing without `range = ...`", "`{key}` no hace nada sin `range = ...`");
            return Err(Diagnostic::at(idle.key, message));
        };
        if matches!(&target.body.kind, ExprKind::Pick(selector) if matches!(selector.order, Order::Weighted(_))) {
            let message = text!(
                "an ability with a `range` ranks its targets, so they cannot be `weighted`",
                "una habilidad con `range` ordena sus objetivos, así que no admite `weighted`"
            );
            return Err(Diagnostic::at(target.body.span, message));
        }
        let usual = |key| self.node.and_then(|board| board.given(key));
        let steps = match (scripts.tunable(node, "move", number)?, usual("move")) {
            (Some(own), _) => own,
            (None, Some(usual)) => scripts.check(usual, number)?,
            (None, None) => scripts.implied("0", node.key, number)?,
        };
        let prefer = preference(node.given("prefer").or(usual("prefer")).map_or(&[], Node::items))?;
        Ok(self.board.is_some().then_some(Aiming { range, steps, prefer }))
    }

    fn area(&self, node: &Node) -> Loaded<Area> {
        node.allow(&[&FIGURES[..], &["on"]].concat())?;
        let given: Vec<_> = FIGURES.iter().filter_map(|key| Some((*key, node.given(key)?))).collect();
        let [(key, size)] = given[..] else {
            let all = FIGURES.join(", ");
            let message = text!("an area needs exactly one of: {all}", "un área necesita solo una de estas: {all}");
            return Err(Diagnostic::at(node.key, message));
        };
        let tiling = self.board.as_ref().map_or(Tiling::Square, |board| board.grid.tiling);
        let reach = |least| size.whole(least..=MAX_REACH as usize).map(|reach| reach as i32);
        let (figure, usual) = match key {
            "radius" => (Figure::Radius(reach(0)?), Anchor::Target),
            "line" => (Figure::Line(reach(1)?), Anchor::Caster),
            "cone" => (Figure::Cone(reach(1)?), Anchor::Caster),
            "block" => (block(size, tiling)?, Anchor::Target),
            _ => (listed(size, tiling)?, Anchor::Target),
        };
        let anchors = [("target", Anchor::Target), ("caster", Anchor::Caster), ("cell", Anchor::Cell)];
        let anchor = node.read("on", |on| on.choice(&anchors))?.unwrap_or(usual);
        let count = figure.offsets(tiling).len();
        if anchor == Anchor::Cell && count > MAX_AIMED_CELLS {
            let message = text!(
                "an area on a `cell` has a limit of {MAX_AIMED_CELLS} cells, and this covers {count}",
                "un área sobre `cell` tiene un límite de {MAX_AIMED_CELLS} casillas, y esta cubre {count}"
            );
            return Err(Diagnostic::at(size.span, message));
        }
        Ok(Area { figure, anchor })
    }
}

fn board(node: &Node) -> Loaded<Board> {
    node.allow(&["shape", "size", "zones", "fallen_block", "move", "prefer"])?;
    let tiling = node.need("shape")?.choice(&[("square", Tiling::Square), ("hex", Tiling::Hex)])?;
    let (columns, rows) = node.need("size")?.pair((1, MAX_SIDE as i32), "size = [7, 8]")?;
    let grid = Grid { tiling, columns: columns as u8, rows: rows as u8 };
    let zones = node.read("zones", |zones| zones.items().iter().map(|it| zone(it, grid)).collect())?;
    preference(node.list("prefer"))?;
    let zones = zones.unwrap_or_else(|| grid.halves().into());
    Ok(Board { grid, zones, fallen_block: node.flag("fallen_block")?, span: node.key })
}

fn zone(node: &Node, grid: Grid) -> Loaded<Zone> {
    node.allow(&["x", "y"])?;
    let range = |key: &str, count: u8| {
        let whole = (0, i32::from(count) - 1);
        let (first, last) = node.read(key, |it| it.pair(whole, &format!("{key} = [0, {}]", whole.1)))?.unwrap_or(whole);
        Loaded::Ok((first.min(last) as u8, first.max(last) as u8))
    };
    let (x, y) = (range("x", grid.columns)?, range("y", grid.rows)?);
    Ok(Zone { first: Cell { x: x.0, y: y.0 }, last: Cell { x: x.1, y: y.1 } })
}

fn preference(stated: &[Node]) -> Loaded<Preference> {
    Ok(Preference::new(&stated.iter().map(|it| it.choice(&PRIORITIES)).collect::<Loaded<Vec<_>>>()?))
}

fn block(size: &Node, tiling: Tiling) -> Loaded<Figure> {
    let (across, deep) = size.pair((1, 2 * MAX_REACH + 1), "block = [3, 1]")?;
    let message = if tiling == Tiling::Hex {
        text!("a `block` needs a board of squares", "un `block` necesita un tablero de casillas cuadradas")
    } else if across % 2 == 0 || deep % 2 == 0 {
        text!(
            "both sides of a `block` must be odd, so that it has a middle; list other shapes under `cells`",
            "los dos lados de un `block` deben ser impares para que tenga centro; para otras formas usa `cells`"
        )
    } else {
        return Ok(Figure::Block { across, deep });
    };
    Err(Diagnostic::at(size.span, message))
}

fn listed(list: &Node, tiling: Tiling) -> Loaded<Figure> {
    let cell = |node: &Node| {
        let (ahead, aside) = node.pair((-MAX_REACH, MAX_REACH), "cells = [[1, 0], [1, 1]]")?;
        if tiling == Tiling::Hex && (ahead + aside).abs() > MAX_REACH {
            let message =
                text!("an area reaches at most {MAX_REACH} cells", "un área alcanza como mucho {MAX_REACH} casillas");
            return Err(Diagnostic::at(node.span, message));
        }
        Ok((ahead, aside))
    };
    let mut cells = list.items().iter().map(cell).collect::<Loaded<Vec<_>>>()?;
    cells.sort();
    cells.dedup();
    if cells.is_empty() {
        return Err(Diagnostic::at(list.span, text!("this area covers no cell", "esta área no cubre ninguna casilla")));
    }
    Ok(Figure::Listed(cells))
}

/// Refuses what only a unit's status can do.
pub(super) fn check_ground(status: &Status, clock: ClockShape, node: &Node) -> Loaded<()> {
    let (key, message) = if status.is_equipment {
        ("ground", text!("equipment cannot lie on the ground", "el equipo no puede estar en el suelo"))
    } else if let Some(key) = ["add", "percent", "multiply"].into_iter().find(|key| node.given(key).is_some()) {
        let message = text!(
            "a ground status has no modifiers: have it apply a status to `bearer`",
            "un estado de suelo no tiene modificadores: haz que aplique un estado a `bearer`"
        );
        (key, message)
    } else if !clock.on_field && !status.clock_of_source {
        let message = text!(
            "a ground status needs a clock of the field, or a counter with `clock_of = \"source\"`",
            "un estado de suelo necesita un reloj del campo, o un contador con `clock_of = \"source\"`"
        );
        ("clock", message)
    } else if let Some(trigger) = status.triggers.iter().find(|trigger| trigger.hears != Hears::Bearer) {
        let message = text!(
            "a ground status hears only the unit that stands on it, so its triggers take no `of`",
            "un estado de suelo solo oye a la unidad que lo pisa, así que sus disparadores no llevan `of`"
        );
        (if trigger.before { "before" } else { "on" }, message)
    } else {
        return Ok(());
    };
    Err(Diagnostic::at(node.need(key)?.key, message))
}
