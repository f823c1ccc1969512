//! A question that a program asks with the command's own arguments, so that the two cannot disagree.

use super::document::Document;
use super::{Page, dispatch};
use crate::{Error, Language};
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
    /// `arguments` are those of a command that takes `--html`, or of any with `--json`, which gives nothing else.
    pub fn ask(self, arguments: Vec<String>, language: Language) -> Result<Answer, Error> {
        let mut page = Page::new(language);
        page.call = Some(Call { caller: self, answer: RefCell::default() });
        dispatch(arguments.into_iter().map(Into::into).collect(), &mut page)?;
        Ok(page.call.map(|call| call.answer.into_inner()).unwrap_or_default())
    }
}

impl Call {
    pub fn watch(&self) -> Watch<'_> {
        let Caller { cancel, progress, crew } = &self.caller;
        Watch { cancel: Some(cancel), progress: Some(progress), crew: crew.as_ref() }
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
        answer.text = console::strip_ansi_codes(&String::from_utf8_lossy(page.as_bytes())).into();
        answer.html = document.html(language);
        answer.table = crate::files::json(&document.rows(language));
    }
}
