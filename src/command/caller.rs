//! A question that a program asks with the command's own arguments, so that the two cannot disagree.

use super::document::Document;
use super::{Page, dispatch};
use crate::{Error, Language, Scenario};
use liza_lab::Watch;
use liza_lab::crew::Crew;
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Stands in for the terminal and its Ctrl-C.
pub struct Caller {
    /// Stops the run.
    pub cancel: Arc<AtomicBool>,
    /// Called from any thread, with the fights played and those expected in all.
    pub progress: Box<dyn Fn(u64, u64) + Send + Sync>,
    /// Plays the fights elsewhere.
    pub crew: Option<Crew>,
    /// Variants and opponents that the arguments call by these names.
    pub scenarios: Vec<(String, Scenario)>,
}

/// Every form of one answer.
#[derive(Debug, Default)]
pub struct Answer {
    /// As `--json` prints it.
    pub json: String,
    /// As it is printed for a person, without colours.
    pub text: String,
    /// As `--html` writes it.
    pub html: String,
    /// What `--csv` writes, as a JSON array of rows. The first has the titles.
    pub table: String,
    /// What would have gone to standard error.
    pub warnings: Vec<String>,
}

/// What a [`Page`] has when it is for a caller.
pub(super) struct Call {
    caller: Caller,
    answer: RefCell<Answer>,
}

impl Caller {
    /// A command that does not take `--html` gives only its text, or with `--json` only that.
    pub fn ask(self, arguments: Vec<String>, language: Language) -> Result<Answer, Error> {
        let mut page = Page::new(language);
        page.call = Some(Call { caller: self, answer: RefCell::default() });
        dispatch(arguments.into_iter().map(Into::into).collect(), &mut page)?;
        let mut answer = page.call.take().map(|call| call.answer.into_inner()).unwrap_or_default();
        answer.text += &plain(&page);
        Ok(answer)
    }
}

impl Call {
    pub fn watch(&self) -> Watch<'_> {
        let Caller { cancel, progress, crew, .. } = &self.caller;
        Watch { cancel: Some(cancel), progress: Some(progress), crew: crew.as_ref() }
    }

    pub fn scenario(&self, name: &str) -> Option<liza_rules::Scenario> {
        let (name, scenario) = self.caller.scenarios.iter().find(|(known, _)| known == name)?;
        Some(liza_rules::Scenario { id: name.clone(), ..scenario.0.clone() })
    }

    pub fn warn(&self, message: String) {
        self.answer.borrow_mut().warnings.push(message);
    }

    pub fn deliver_json(&self, figures: &impl serde::Serialize) {
        self.answer.borrow_mut().json = crate::files::json(figures);
    }

    pub fn deliver(&self, figures: &impl serde::Serialize, document: &Document, language: Language) {
        self.deliver_json(figures);
        let (mut answer, mut page) = (self.answer.borrow_mut(), Page::new(language));
        document.print(&mut page);
        answer.text = plain(&page);
        answer.html = document.html(language);
        answer.table = crate::files::json(&document.rows(language));
    }
}

fn plain(page: &Page) -> String {
    console::strip_ansi_codes(&String::from_utf8_lossy(page.as_bytes())).into()
}
