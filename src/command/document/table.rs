//! Tables whose cells know what they are, so that each output can write them its own way.

use crate::command::numbers::{fixed, percent, points, signed, trimmed};
use crate::command::page::{Tone, Words};
use liza_lang::{Text, text};

/// What kind of number something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Scale {
    Count,
    Number,
    /// A fraction, shown as a percentage.
    Rate,
    /// A difference between two rates, shown in percentage points.
    Points,
    /// A difference between two numbers.
    Signed,
}

impl Scale {
    pub fn show(self, value: f64) -> Text {
        self.with_decimals(value, 1)
    }

    /// `decimals` are those of a rate or of points.
    pub(super) fn with_decimals(self, value: f64, decimals: usize) -> Text {
        let number =
            || trimmed(value, [1000.0, 100.0, 10.0, 1.0, 0.1, 0.01].iter().filter(|it| value.abs() < **it).count());
        match self {
            Self::Count => fixed(value, 0),
            Self::Number => number(),
            Self::Rate => percent(value, decimals),
            Self::Points => points(value, decimals),
            Self::Signed => signed(number()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub scale: Scale,
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub has_bar: bool,
    /// Its interval is empty only because it is a plain figure.
    pub is_plain: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Empty,
    Text(Words),
    /// Only in data.
    Flag(bool),
    /// A number that its command has written out.
    Shown(Words, f64),
    Figure(Estimate),
}

#[derive(Clone, Debug)]
pub(in crate::command) struct Cell {
    pub(super) content: Content,
    tone: Option<Tone>,
}

impl Cell {
    fn new(content: Content) -> Self {
        Self { content, tone: None }
    }

    pub fn empty() -> Self {
        Self::new(Content::Empty)
    }

    pub fn text(words: impl Into<Words>) -> Self {
        Self::new(Content::Text(words.into()))
    }

    pub fn shown(words: impl Into<Words>, raw: f64) -> Self {
        Self::new(Content::Shown(words.into(), raw))
    }

    pub fn flag(is_set: bool) -> Self {
        Self::new(Content::Flag(is_set))
    }

    pub fn count(count: u64) -> Self {
        Self::exact(Scale::Count, count as f64)
    }

    pub fn number(number: f64) -> Self {
        Self::exact(Scale::Number, number)
    }

    pub fn rate(rate: f64) -> Self {
        Self::exact(Scale::Rate, rate)
    }

    pub fn points(difference: f64) -> Self {
        Self::exact(Scale::Points, difference)
    }

    pub fn signed(difference: f64) -> Self {
        Self::exact(Scale::Signed, difference)
    }

    fn exact(scale: Scale, value: f64) -> Self {
        Self::new(Content::Figure(Estimate { scale, value, low: value, high: value, has_bar: false, is_plain: true }))
    }

    /// A value, with its 95% interval in a further column.
    pub fn estimate(scale: Scale, value: f64, low: f64, high: f64) -> Self {
        Self::new(Content::Figure(Estimate { scale, value, low, high, has_bar: false, is_plain: false }))
    }

    /// An estimate, drawn as a bar too.
    pub fn bar(scale: Scale, value: f64, low: f64, high: f64) -> Self {
        Self::new(Content::Figure(Estimate { scale, value, low, high, has_bar: true, is_plain: false }))
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone: Some(tone), ..self }
    }

    pub(super) fn figure(&self) -> Option<Estimate> {
        if let Content::Figure(figure) = self.content { Some(figure) } else { None }
    }

    fn words(&self, decimals: usize) -> Words {
        let words = match &self.content {
            Content::Empty | Content::Flag(_) => Words::default(),
            Content::Text(words) | Content::Shown(words, _) => words.clone(),
            Content::Figure(figure) => figure.scale.with_decimals(figure.value, decimals).into(),
        };
        if let Some(tone) = self.tone { tone.of(words) } else { words }
    }
}

pub(in crate::command) struct Table {
    /// Each column's name in CSV, and its title.
    pub(super) columns: Vec<(String, Words)>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// For rates and points. `None` lets the widest interval decide.
    pub decimals: Option<usize>,
}

/// A column as a person sees it. An estimate takes up to three.
pub(super) struct Column {
    pub title: Words,
    pub role: Role,
    pub cells: Vec<Shown>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Text,
    Figure,
    Bar,
    Interval,
}

pub(super) enum Shown {
    Words(Words),
    Bar(Bar),
}

/// Places along a bar's track, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub zero: f64,
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub is_difference: bool,
    pub tone: Tone,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = (impl Into<String>, impl Into<Words>)>) -> Self {
        let columns = columns.into_iter().map(|(id, title)| (id.into(), title.into())).collect();
        Self { columns, rows: Vec::new(), decimals: None }
    }

    /// A table that is never shown, or is shown without titles.
    pub fn untitled<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(ids.into_iter().map(|id| (id, Words::default())))
    }

    /// A short row ends in empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().chain(std::iter::repeat_with(Cell::empty)).take(self.columns.len()).collect());
    }

    /// Adds a column at this position, with a cell for each row.
    pub fn insert(
        &mut self,
        position: usize,
        (id, title): (&str, impl Into<Words>),
        cells: impl Iterator<Item = Cell>,
    ) {
        self.columns.insert(position, (id.into(), title.into()));
        let cells = cells.chain(std::iter::repeat_with(Cell::empty));
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(position, cell));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn figures(&self, column: usize) -> impl Iterator<Item = Estimate> {
        self.rows.iter().filter_map(move |row| row[column].figure())
    }

    fn has_intervals(&self, column: usize) -> bool {
        self.figures(column).any(|figure| figure.low != figure.high)
    }

    /// One decimal more than the intervals' width needs would be noise.
    fn needed_decimals(&self) -> usize {
        let all = (0..self.columns.len()).flat_map(|column| self.figures(column));
        let widths = all.filter(|it| matches!(it.scale, Scale::Rate | Scale::Points)).map(|it| it.high - it.low);
        let widest = widths.fold(0.0, f64::max);
        1 + [0.005, 0.000_5].into_iter().filter(|step| widest > 0.0 && widest < *step).count()
    }

    pub(super) fn lay_out(&self) -> Vec<Column> {
        let (decimals, mut columns) = (self.decimals.unwrap_or_else(|| self.needed_decimals()), Vec::new());
        for (index, (_, title)) in self.columns.iter().enumerate() {
            let cells = || self.rows.iter().map(|row| &row[index]);
            if !self.is_empty() && cells().all(|cell| matches!(cell.content, Content::Empty)) {
                continue;
            }
            let mut add = |title: Words, role, show: &dyn Fn(&Cell) -> Option<Shown>| {
                let cells = cells().map(|cell| show(cell).unwrap_or(Shown::Words(Words::default()))).collect();
                columns.push(Column { title, role, cells });
            };
            let is_text = cells().all(|cell| matches!(cell.content, Content::Text(_) | Content::Empty));
            let role = if is_text { Role::Text } else { Role::Figure };
            add(title.clone(), role, &|cell| Some(Shown::Words(cell.words(decimals))));
            if self.figures(index).any(|figure| figure.has_bar) {
                let track = self.track(index);
                add(Words::default(), Role::Bar, &|cell| Some(Shown::Bar(Bar::new(cell, track)?)));
            }
            if self.has_intervals(index) {
                let title = text!("95% interval", "Intervalo del 95 %");
                add(title.into(), Role::Interval, &|cell| interval(cell.figure()?, decimals));
            }
        }
        columns
    }

    /// The values at the two ends of a column's bars.
    fn track(&self, column: usize) -> (f64, f64) {
        let ends = self.figures(column).flat_map(|it| [it.low, it.high, f64::from(it.scale == Scale::Rate)]);
        let (least, most) = ends.filter(|it| it.is_finite()).fold((0.0, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        if least == most { (-1.0, 1.0) } else { (least, most) }
    }
}

fn interval(figure: Estimate, decimals: usize) -> Option<Shown> {
    let [low, high] = [figure.low, figure.high].map(|end| figure.scale.with_decimals(end, decimals));
    let words = text!("{low} to {high}", "{low} a {high}", low = low, high = high);
    (figure.low != figure.high).then(|| Shown::Words(words.into()))
}

impl Bar {
    fn new(cell: &Cell, (least, most): (f64, f64)) -> Option<Self> {
        let figure = cell.figure().filter(|figure| figure.has_bar)?;
        let place = |value: f64| ((value - least) / (most - least)).clamp(0.0, 1.0);
        Some(Self {
            zero: place(0.0),
            value: place(figure.value),
            low: place(figure.low),
            high: place(figure.high),
            is_difference: least < 0.0 || matches!(figure.scale, Scale::Points | Scale::Signed),
            tone: cell.tone.unwrap_or_default(),
        })
    }
}
