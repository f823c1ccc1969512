//! What a command prints. All words come through [`Words`], so a name from a file cannot steer the terminal.

use super::caller::Call;
use crate::Language;
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, presets};
use console::{Color, Style, Term, measure_text_width};
use liza_lang::{Text, text};
use liza_rules::harmless;

/// Wider than this is hard to read. It is also the width of what goes to a file or a pipe.
const WIDEST: usize = 120;
const INDENT: &str = "  ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Caution,
    /// The colour of the side with this position.
    Side(usize),
    /// A cell of a heat map, by its win rate in tenths.
    Heat(usize),
}

impl Tone {
    fn style(self) -> Style {
        const SIDES: [Color; 4] = [Color::Cyan, Color::Magenta, Color::Yellow, Color::Blue];
        // From orange to blue, which most colour-blind people tell apart.
        const HEAT: [u8; 10] = [202, 208, 215, 223, 255, 255, 153, 117, 75, 33];
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dim(),
            Self::Good => Style::new().green(),
            Self::Bad => Style::new().red(),
            Self::Caution => Style::new().yellow(),
            Self::Side(side) => Style::new().fg(SIDES[side % SIDES.len()]),
            Self::Heat(tenths) => Style::new().color256(16).on_color256(HEAT[tenths.min(HEAT.len() - 1)]),
        }
    }

    pub fn of(self, words: impl Into<Words>) -> Words {
        Words(words.into().0.into_iter().map(|(text, _)| (text, self)).collect())
    }
}

/// A run of text in both languages, each part in its own tone. `+` joins them.
#[derive(Clone, Debug, Default)]
pub(super) struct Words(Vec<(Text, Tone)>);

impl Words {
    pub fn join(all: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        all.into_iter().map(Into::into).reduce(|so_far, next| so_far + separator + next).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives a tone to the parts that have none.
    pub fn or(self, tone: Tone) -> Self {
        Self(self.0.into_iter().map(|(text, own)| (text, if own == Tone::Plain { tone } else { own })).collect())
    }

    /// Each part in one language, with nothing left in it that could steer a terminal or turn text round.
    pub fn parts(&self, language: Language) -> impl Iterator<Item = (String, Tone)> {
        self.0.iter().map(move |(text, tone)| (harmless(text.get(language)), *tone))
    }

    pub fn plain(&self, language: Language) -> String {
        self.parts(language).map(|(text, _)| text).collect()
    }
}

impl From<Text> for Words {
    fn from(text: Text) -> Self {
        Self(vec![(text, Tone::Plain)])
    }
}

impl From<&Text> for Words {
    fn from(text: &Text) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Words {
    fn from(same: &str) -> Self {
        Text::same(same).into()
    }
}

impl From<&String> for Words {
    fn from(same: &String) -> Self {
        Text::same(same).into()
    }
}

impl From<String> for Words {
    fn from(same: String) -> Self {
        Text::same(same).into()
    }
}

impl<T: Into<Words>> std::ops::Add<T> for Words {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

/// A bar that is `share` of `width` cells long, to an eighth of a cell.
pub(super) fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A bar on a track, never quite full or empty unless `share` is.
pub(super) fn gauge(share: f64, width: usize, tone: Tone) -> Words {
    let cells = (share.clamp(0.0, 1.0) * width as f64).round() as usize;
    let full = cells.clamp(usize::from(share > 0.0), width - usize::from(share < 1.0));
    tone.of("█".repeat(full)) + Tone::Faint.of("░".repeat(width - full))
}

pub(super) struct Page {
    pub language: Language,
    /// Where a program asks, and takes the answer in place of the terminal.
    pub call: Option<Call>,
    width: usize,
    text: String,
}

impl Page {
    pub fn new(language: Language) -> Self {
        let width = Term::stdout().size_checked().map_or(WIDEST, |(_, columns)| usize::from(columns).clamp(40, WIDEST));
        Self { language, call: None, width, text: String::new() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        match &self.call {
            Some(call) => call.deliver_json(value),
            None => self.verbatim(&crate::files::json(value)),
        }
    }

    /// For text that holds nothing from a user, or has been made safe already.
    pub fn verbatim(&mut self, text: &str) {
        self.text.extend([text.trim_end(), "\n"]);
    }

    /// Goes to standard error, at once.
    pub fn warn(&self, message: Text) {
        if let Some(call) = &self.call {
            return call.warn(harmless(message.get(self.language)));
        }
        let warning = text!("warning: {message}", "aviso: {message}", message = message);
        super::complain(&harmless(warning.get(self.language)));
    }

    /// One empty line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, words: impl Into<Words>) {
        self.gap();
        self.line(Tone::Strong.of(words));
    }

    /// A line that is never broken, so that it can be copied.
    pub fn line(&mut self, words: impl Into<Words>) {
        self.verbatim(&self.render(&words.into()));
    }

    /// Wraps between words, `depth` steps in. Lines after the first go `hang` steps further.
    pub fn paragraph(&mut self, depth: usize, hang: usize, words: impl Into<Words>) {
        let (first, rest) = (INDENT.repeat(depth), INDENT.repeat(depth + hang));
        let layout = textwrap::Options::new(self.width).initial_indent(&first).subsequent_indent(&rest);
        let layout = layout.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.verbatim(&textwrap::fill(&self.render(&words.into()), layout));
    }

    /// `layout` has a letter for each column: `l` left, `r` right, `w` left and wrapped. The last stands for the rest.
    pub fn table(&mut self, layout: &str, rows: impl IntoIterator<Item = Vec<Words>>) {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
        table.set_width(self.width as u16);
        table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| self.render(cell)).collect::<Vec<_>>()));
        let letters = layout.chars().chain(layout.chars().last().into_iter().cycle());
        for (column, letter) in table.column_iter_mut().zip(letters) {
            column.set_padding((INDENT.len() as u16, 0));
            column.set_cell_alignment(if letter == 'r' { CellAlignment::Right } else { CellAlignment::Left });
            column.set_constraint(match letter {
                'w' => ColumnConstraint::LowerBoundary(comfy_table::Width::Fixed(14)),
                _ => ColumnConstraint::ContentWidth,
            });
        }
        table.lines().for_each(|line| self.verbatim(&line));
    }

    /// Figures under a row of titles. Columns that do not fit go below, with the first one repeated.
    pub fn figures(&mut self, rows: &[Vec<Words>]) {
        let widths = self.column_widths(rows);
        let width = |column: usize| widths.get(column).copied().unwrap_or(0);
        let (mut starts, mut used, columns) = (vec![1], width(0), rows.first().map_or(0, Vec::len));
        for column in 1..columns {
            if used + width(column) > self.width && column > 1 {
                starts.push(column);
                used = width(0);
            }
            used += width(column);
        }
        starts.push(columns);
        for (part, ends) in starts.windows(2).enumerate() {
            if part > 0 {
                self.gap();
            }
            self.table("lr", rows.iter().map(|row| [&row[..1], &row[ends[0]..ends[1]]].concat()));
        }
    }

    /// Each with the gap before it.
    pub fn column_widths(&self, rows: &[Vec<Words>]) -> Vec<usize> {
        let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|it| self.measure(it)).max();
        (0..).map_while(|column: usize| Some(INDENT.len() + widest(column)?)).collect()
    }

    pub fn measure(&self, words: &Words) -> usize {
        measure_text_width(&self.render(words))
    }

    /// The spaces that bring `words` to `width`.
    pub fn padding(&self, words: &Words, width: usize) -> String {
        " ".repeat(width.saturating_sub(self.measure(words)))
    }

    fn render(&self, words: &Words) -> String {
        words.parts(self.language).map(|(text, tone)| tone.style().apply_to(text).to_string()).collect()
    }
}
