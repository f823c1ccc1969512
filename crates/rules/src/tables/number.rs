//! Numbers as people write them in English and in Spanish.

use super::grid::{Cell, Content};
use crate::{Loaded, fold};
use liza_lang::{Diagnostic, text};

/// The marks that may stand between the whole part and the decimals.
const MARKS: [char; 2] = ['.', ','];

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec ene abr ago dic";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// 0.15 for `15%`.
    pub value: f64,
    pub is_percent: bool,
}

impl Cell {
    /// Whether it is a number, though perhaps an ambiguous one.
    pub fn is_numeric(&self) -> bool {
        self.readings().iter().any(Option::is_some)
    }

    /// Whether it is a formula that failed, or that has no result.
    pub fn is_broken(&self) -> bool {
        matches!(self.content, Content::Error | Content::Uncomputed)
    }

    /// `decimal` is the sheet's decimal mark, which settles `1,500` and `1.500`.
    pub fn figure(&self, decimal: Option<char>) -> Loaded<Figure> {
        self.check_sound()?;
        let text = &self.text;
        match (self.readings(), decimal) {
            ([Some(figure), None] | [None, Some(figure)], _) => Ok(figure),
            ([Some(point), Some(comma)], _) if point == comma => Ok(point),
            ([Some(point), Some(comma)], Some(mark)) => Ok(if mark == '.' { point } else { comma }),
            ([Some(point), Some(comma)], None) => {
                let (point, comma) = (point.value, comma.value);
                let message = text!(
                    "`{text}` is ambiguous: its mark could set off thousands or decimals",
                    "`{text}` es ambiguo: su signo puede separar miles o decimales"
                );
                Err(Diagnostic::nowhere(message).help(text!(
                    "under `[[spreadsheet]]`, `decimal = \".\"` makes it {point} and `decimal = \",\"` makes it {comma}; \
                     `liza new` takes `--decimal`",
                    "en `[[spreadsheet]]`, con `decimal = \".\"` vale {point} y con `decimal = \",\"` vale {comma}; \
                     `liza new` admite `--decimal`"
                )))
            }
            ([None, None], _) => {
                self.check_no_date()?;
                Err(Diagnostic::nowhere(text!("`{text}` is not a number", "`{text}` no es un número")))
            }
        }
    }

    /// Refuses a cell that holds no value at all.
    pub(super) fn check_sound(&self) -> Loaded<()> {
        let text = &self.text;
        match self.content {
            Content::Error => Err(Diagnostic::nowhere(text!(
                "this cell holds the error `{text}`",
                "esta celda contiene el error `{text}`"
            ))
            .help(text!("mend its formula in the spreadsheet", "corrige su fórmula en la hoja de cálculo"))),
            Content::Uncomputed => Err(Diagnostic::nowhere(text!(
                "this formula was saved without its value",
                "esta fórmula se guardó sin su valor"
            ))
            .help(text!(
                "open the file in a spreadsheet program and save it, which stores the values",
                "abre el archivo con un programa de hojas de cálculo y guárdalo: así se almacenan los valores"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn check_no_date(&self) -> Loaded<()> {
        let text = &self.text;
        if self.content != Content::Date && !is_date(text) {
            return Ok(());
        }
        let message =
            text!("`{text}` is a date or a time, not a number", "`{text}` es una fecha o una hora, no un número");
        Err(Diagnostic::nowhere(message).help(text!(
            "spreadsheets turn entries such as 1/2 or 1.5 into dates: format the cell as a number, and type it again",
            "las hojas de cálculo convierten 1/2 o 1.5 en fechas: da formato de número a la celda y vuelve a escribirla"
        )))
    }

    /// What it is if the decimal mark is a point, and if it is a comma.
    fn readings(&self) -> [Option<Figure>; 2] {
        MARKS.map(|mark| match self.content {
            Content::Number(value) => Some(Figure { value, is_percent: false }),
            Content::Percent(value) => Some(Figure { value, is_percent: true }),
            Content::Text => parse(&self.text, mark),
            _ => None,
        })
    }
}

/// The decimal mark that these cells show, unless they show both or neither.
pub fn decimal_mark<'a>(cells: impl Iterator<Item = &'a Cell>) -> Option<char> {
    let mut shown = cells.filter_map(|cell| match cell.readings() {
        [Some(_), None] => Some('.'),
        [None, Some(_)] => Some(','),
        _ => None,
    });
    shown.next().filter(|first| shown.all(|mark| mark == *first))
}

/// To the 15 digits that a spreadsheet shows, so that `=100*1.1` is the whole number that it looks.
pub(super) fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

fn parse(text: &str, decimal: char) -> Option<Figure> {
    let (text, is_percent) = text.strip_suffix('%').map_or((text, false), |rest| (rest.trim_end(), true));
    let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_']).collect();
    let is_well_grouped = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
        }
        _ => true,
    };
    if !is_well_grouped || !is_digits(fraction) || !groups.iter().copied().all(is_digits) {
        return None;
    }
    // Moving the point in the text keeps 33.3% from becoming 0.33299999999999996.
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - if is_percent { 2 } else { 0 };
    let value: f64 = format!("{sign}{}.{fraction}e{exponent}", groups.concat()).parse().ok()?;
    value.is_finite().then_some(Figure { value, is_percent })
}

/// As in `2024-01-02`, `1/2/24`, `1-Feb` or `12:30`.
fn is_date(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    let has_numbers = |mark: char, counts: std::ops::RangeInclusive<usize>| {
        let first = text.split([' ', 'T']).next().unwrap_or_default();
        counts.contains(&first.split(mark).count()) && first.split(mark).all(is_number)
    };
    let is_month = |part: &str| part.len() <= 4 && MONTHS.split(' ').any(|month| part.starts_with(month));
    let has_month = || {
        let folded = fold(text);
        let parts = || folded.split('_');
        parts().any(is_number) && parts().filter(|part| !is_number(part)).map(is_month).eq([true])
    };
    ['/', '-', '.'].into_iter().any(|mark| has_numbers(mark, 3..=3))
        || has_numbers(':', 2..=3)
        || text.len() < 16 && text.contains(['-', '/']) && has_month()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, decimal: Option<char>) -> Result<f64, String> {
        let cell = Cell { row: 1, column: 1, text: text.into(), content: Content::Text };
        cell.figure(decimal).map(|figure| figure.value).map_err(|error| error.message.en)
    }

    #[test]
    fn a_number_with_one_reading_needs_no_locale() {
        let cases = [
            ("1500", 1500.0),
            ("1,5", 1.5),
            ("1.5", 1.5),
            (",5", 0.5),
            ("0,125", 0.125),
            ("1234.500", 1234.5),
            ("1.234,5", 1234.5),
            ("1,234.5", 1234.5),
            ("2.640.000", 2_640_000.0),
            ("2,640,000", 2_640_000.0),
            ("1\u{a0}500", 1500.0),
            ("1 500,25", 1500.25),
            ("33.3%", 0.333),
            ("12,5\u{a0}%", 0.125),
            ("−7", -7.0),
            ("+7", 7.0),
            ("1,5E+03", 1500.0),
        ];
        for (text, value) in cases {
            assert_eq!([None, Some('.'), Some(',')].map(|mark| read(text, mark)), [Ok(value), Ok(value), Ok(value)]);
        }
    }

    #[test]
    fn three_digits_after_one_mark_need_the_locale() {
        assert_eq!((read("1,500", Some('.')), read("1,500", Some(','))), (Ok(1500.0), Ok(1.5)));
        assert_eq!((read("1.500", Some('.')), read("1.500", Some(','))), (Ok(1.5), Ok(1500.0)));
        assert!(read("1.500", None).unwrap_err().contains("ambiguous"));
    }

    #[test]
    fn what_is_no_number_is_told_from_a_date() {
        for text in [".", "%", "e5", "1,2,3", "12 5", "1e999", "inf", "NaN", "3-5", "1d6", "--1", "5 max"] {
            assert!(read(text, None).unwrap_err().ends_with("is not a number"), "{text}");
        }
        for text in ["2024-01-02", "1/2/24", "01.02.2024", "1-Feb", "05-ene", "12:30", "2024-01-02 10:00:00"] {
            assert!(read(text, None).unwrap_err().contains("is a date"), "{text}");
        }
    }
}
