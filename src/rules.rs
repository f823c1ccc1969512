//! A ruleset.

use crate::files::library;
use crate::{Error, Language, Scenario};
use std::fmt;
use std::sync::Arc;

/// One game's rules, loaded and checked. Cheap to clone.
#[derive(Clone)]
pub struct Rules(pub(crate) Arc<liza_rules::Rules>);

/// What an expression gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Always finite.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// The id of an ability, a status, a tag or an enum's member.
    Id(String),
}

impl Rules {
    /// The names of the rulesets that are inside Liza.
    pub fn built_in() -> Vec<String> {
        library().built_in_names().into_iter().map(String::from).collect()
    }

    /// Loads a built-in ruleset or a folder. A built-in wins a clash of names: write `./gen5` for a folder.
    pub fn load(name: &str) -> Result<Self, Error> {
        library().rules(name).map(Self).map_err(Error)
    }

    /// The same ruleset in another of its modes.
    pub fn in_mode(&self, mode: &str) -> Result<Self, Error> {
        let wanted = self.0.find(liza_rules::Kind::Mode, mode, None).map_err(|cause| Error(cause.into()))?;
        let mut modes = library().every_mode(&self.0).map_err(Error)?;
        let position = modes.iter().position(|rules| rules.mode == Some(wanted)).unwrap_or_default();
        Ok(Self(modes.swap_remove(position)))
    }

    /// The game's name.
    pub fn name(&self, language: Language) -> &str {
        self.0.game.about.name.get(language)
    }

    /// The names that [`Rules::scenario`] takes.
    pub fn scenario_names(&self) -> impl Iterator<Item = &str> {
        self.0.scenario_names()
    }

    /// One of the ruleset's own scenarios, or of a ruleset that it extends.
    pub fn scenario(&self, name: &str) -> Result<Scenario, Error> {
        library().scenario_of(&self.0, name).map(Scenario).map_err(Error)
    }

    /// The value of an expression, which may call the functions that the fights call.
    ///
    /// ```
    /// let rules = liza::Rules::load("gen5")?;
    /// assert_eq!(rules.eval("type_chart[fire, grass]")?, liza::Value::Number(2.0));
    /// # Ok::<(), liza::Error>(())
    /// ```
    pub fn eval(&self, expression: &str) -> Result<Value, Error> {
        use liza_lab::replay::Value as Found;
        let scenario = liza_rules::Scenario::empty(&self.0);
        Ok(match liza_lab::evaluate(&scenario, expression).map_err(Error)? {
            Found::Number(number) => Value::Number(number),
            Found::Bool(truth) => Value::Bool(truth),
            Found::Name(id) => Value::Id(id),
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Rules").field(&self.0.id).finish()
    }
}
