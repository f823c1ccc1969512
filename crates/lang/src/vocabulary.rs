//! The names that a ruleset declares, with the types that scripts see.

use crate::{Text, text};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

/// Things by name. A thing's position is its id.
pub type Names<T> = IndexMap<String, T>;

/// At run time every value is an `f64`: booleans are 0 and 1, and ids count from 1, leaving 0 for `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Number,
    Bool,
    Unit,
    /// A place on the board. Without a board, each unit is its own.
    Cell,
    Status,
    Ability,
    Tag,
    Enum(usize),
    /// The type of a statement.
    Nothing,
    /// The type of `return`, which fits anywhere.
    Never,
}

impl Type {
    pub fn can_be_none(self) -> bool {
        matches!(self, Self::Unit | Self::Cell | Self::Status | Self::Ability)
    }
}

/// The run-time value of the thing at `index`.
pub fn id_value(index: usize) -> f64 {
    (index + 1) as f64
}

/// The index that a run-time value stands for, unless it is `none`.
pub fn id_index(value: f64) -> Option<usize> {
    (value as usize).checked_sub(1)
}

/// The type of a named value: one item, or a list of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub ty: Type,
    pub list: bool,
}

/// A variable of a status or of a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VariableShape {
    pub ty: Type,
    pub per_target: bool,
}

/// What `unit.name` reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Stat(usize),
    Pool(usize),
    Variable(usize),
    /// A variable with a value for each other unit.
    PerTarget(usize),
    /// A counter's count.
    Count(usize),
    /// How full a meter is.
    Progress(usize),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
    pub default: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct TableShape {
    pub keys: Vec<Type>,
    /// Names that stand in for a second key, as in `ranks[rank].mastery`.
    pub columns: IndexSet<String>,
    pub gives: Type,
}

#[derive(Clone, Copy, Debug)]
pub struct ClockShape {
    pub is_counter: bool,
    pub on_field: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub enums: Names<IndexSet<String>>,
    pub tags: IndexSet<String>,
    pub members: Names<(Member, Type)>,
    pub options: Names<Type>,
    /// The groups of named values under `[rule]`.
    pub rules: Names<Names<Shape>>,
    pub tables: Names<TableShape>,
    /// Each hook's parameters, the first being the unit that it happens to.
    pub hooks: Names<Vec<Parameter>>,
    pub clocks: Names<ClockShape>,
    pub tallies: IndexSet<String>,
    pub endings: IndexSet<String>,
    pub areas: IndexSet<String>,
    pub statuses: Names<Names<VariableShape>>,
    pub abilities: Names<Names<VariableShape>>,
    /// The values that every status has, so that `some_status.name` can be read.
    pub status_values: Names<Shape>,
    /// The values that every ability has.
    pub ability_values: Names<Shape>,
    /// All the values of each status, for a script that names it.
    pub values_by_status: Vec<Names<Shape>>,
    pub values_by_ability: Vec<Names<Shape>>,
}

/// The hooks that the engine raises come first among a ruleset's hooks, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineHook {
    Start,
    Cast,
    Finish,
    Death,
    Moved,
}

impl EngineHook {
    pub const COUNT: usize = 5;
}

impl Vocabulary {
    pub fn new() -> Self {
        let value = |name: &str, ty| Parameter { name: name.into(), ty, default: None };
        let unit = |name| value(name, Type::Unit);
        let hooks = [
            ("start", vec![unit("unit")]),
            ("cast", vec![unit("unit"), unit("target")]),
            ("finish", vec![unit("unit"), unit("target")]),
            ("death", vec![unit("unit")]),
            ("moved", vec![unit("unit"), value("from", Type::Cell), value("walked", Type::Bool)]),
        ];
        Self { hooks: hooks.into_iter().map(|(name, takes)| (name.into(), takes)).collect(), ..Self::default() }
    }

    pub fn type_named(&self, name: &str) -> Option<Type> {
        let built_in = BUILT_IN_TYPES.iter().find(|(known, _)| *known == name).map(|(_, ty)| *ty);
        built_in.or_else(|| self.enums.get_index_of(name).map(Type::Enum))
    }

    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        BUILT_IN_TYPES.iter().map(|(name, _)| *name).chain(self.enums.keys().map(String::as_str))
    }

    /// The type as a message names it.
    pub fn describe(&self, ty: Type) -> Text {
        match ty {
            Type::Number => text!("a number", "un número"),
            Type::Bool => text!("true or false", "true o false"),
            Type::Unit => text!("a unit", "una unidad"),
            Type::Cell => text!("a cell", "una casilla"),
            Type::Status => text!("a status", "un estado"),
            Type::Ability => text!("an ability", "una habilidad"),
            Type::Tag => text!("a tag", "una etiqueta"),
            Type::Enum(index) => {
                let name = self.enums.get_index(index).map_or("", |(name, _)| name);
                text!("a value of `{name}`", "un valor de `{name}`")
            }
            Type::Nothing | Type::Never => text!("no value", "ningún valor"),
        }
    }

    /// The value of `name` among the ids of `ty`.
    pub fn constant(&self, ty: Type, name: &str) -> Option<f64> {
        match ty {
            _ if name == "none" && ty.can_be_none() => return Some(0.0),
            Type::Status => self.statuses.get_index_of(name),
            Type::Ability => self.abilities.get_index_of(name),
            Type::Tag => self.tags.get_index_of(name),
            Type::Enum(index) => self.enums[index].get_index_of(name),
            _ => None,
        }
        .map(id_value)
    }

    /// The ids of `ty`, in order.
    pub fn constants(&self, ty: Type) -> Box<dyn Iterator<Item = &str> + '_> {
        match ty {
            Type::Status => Box::new(self.statuses.keys().map(String::as_str)),
            Type::Ability => Box::new(self.abilities.keys().map(String::as_str)),
            Type::Tag => Box::new(self.tags.iter().map(String::as_str)),
            Type::Enum(index) => Box::new(self.enums[index].iter().map(String::as_str)),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// The id that `value` stands for, if `ty` has ids.
    pub fn constant_name(&self, ty: Type, value: f64) -> Option<&str> {
        match id_index(value) {
            Some(index) => self.constants(ty).nth(index),
            None => matches!(ty, Type::Status | Type::Ability).then_some("none"),
        }
    }

    /// Every type whose values have names.
    pub fn id_types(&self) -> impl Iterator<Item = Type> + use<> {
        (0..self.enums.len()).map(Type::Enum).chain([Type::Status, Type::Ability, Type::Tag])
    }

    /// Everything that a bare `name` could mean.
    pub fn meanings(&self, name: &str) -> Vec<(Type, f64)> {
        self.id_types().filter_map(|ty| Some((ty, self.constant(ty, name)?))).collect()
    }
}

const BUILT_IN_TYPES: [(&str, Type); 7] = [
    ("number", Type::Number),
    ("bool", Type::Bool),
    ("unit", Type::Unit),
    ("cell", Type::Cell),
    ("status", Type::Status),
    ("ability", Type::Ability),
    ("tag", Type::Tag),
];
