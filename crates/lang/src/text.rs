//! Words in both of Liza's languages.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    #[default]
    English,
    Spanish,
}

/// A name or a message, in English and in Spanish.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Text {
    pub en: String,
    pub es: String,
}

impl Text {
    /// Words that read the same in both languages.
    pub fn same(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { es: en.clone(), en }
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Spanish => &self.es,
        }
    }
}

/// Builds a [`Text`] from an English and a Spanish format string, so that the compiler checks both.
/// Each `name = text` after them fills `{name}` with that text in the matching language.
#[macro_export]
macro_rules! text {
    ($en:literal, $es:literal $(, $name:ident = $text:expr)* $(,)?) => {
        $crate::Text { en: format!($en $(, $name = $text.en)*), es: format!($es $(, $name = $text.es)*) }
    };
}
