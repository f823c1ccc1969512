//! Numbers as each language writes them.

use liza_lab::replay::Value;
use liza_lang::{Text, text};

/// With this many decimals, and thousands set apart.
pub(super) fn fixed(number: f64, decimals: usize) -> Text {
    if number.abs() >= 1e15 {
        return in_both(format!("{number:.3e}"));
    }
    let plain = format!("{:.decimals$}", number.abs());
    let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let is_negative = number < 0.0 && plain.contains(|digit| matches!(digit, '1'..='9'));
    in_both(format!("{}{}{fraction}", if is_negative { "-" } else { "" }, groups.join(",")))
}

fn in_both(en: String) -> Text {
    let swapped = |character| match character {
        ',' => '.',
        '.' => ',',
        other => other,
    };
    Text { es: en.chars().map(swapped).collect(), en }
}

pub(super) fn count(number: u64) -> Text {
    fixed(number as f64, 0)
}

/// A count with its noun.
pub(super) fn counted(number: u64, one: Text, many: Text) -> Text {
    let (noun, number) = (if number == 1 { one } else { many }, count(number));
    text!("{number} {noun}", "{number} {noun}", number = number, noun = noun)
}

pub(super) fn fights(number: u64) -> Text {
    counted(number, text!("fight", "combate"), text!("fights", "combates"))
}

pub(super) fn rounds(number: u32) -> Text {
    counted(number.into(), text!("round", "ronda"), text!("rounds", "rondas"))
}

/// The decimals that give a number three digits, or more if it is large.
fn decimals_for(number: f64) -> usize {
    [100.0, 10.0].into_iter().filter(|step| number.abs() < *step).count()
}

/// Without the zeros that end its decimals.
pub(super) fn trimmed(number: f64, most_decimals: usize) -> Text {
    let plain = format!("{number:.most_decimals$}");
    fixed(number, plain.split_once('.').map_or(0, |(_, decimals)| decimals.trim_end_matches('0').len()))
}

pub(super) fn amount(number: f64) -> Text {
    trimmed(number, decimals_for(number))
}

/// A share. Only a certainty is shown as 0% or 100%.
pub(super) fn percent(share: f64, decimals: usize) -> Text {
    let least = 1.0 / f64::from(10_u32.pow(decimals as u32));
    let (sign, number) = match share * 100.0 {
        0.0 | 100.0 => ("", fixed(share * 100.0, 0)),
        points if points > 0.0 && points < least => ("<", fixed(least, decimals)),
        points if points < 100.0 && points > 100.0 - least => (">", fixed(100.0 - least, decimals)),
        points => ("", fixed(points, decimals)),
    };
    text!("{sign}{number}%", "{sign}{number} %", number = number)
}

/// With its sign, even when that is a plus.
pub(super) fn signed(number: Text) -> Text {
    if number.en.starts_with('-') { number } else { text!("+{number}", "+{number}", number = number) }
}

/// A difference between two rates, in percentage points.
pub(super) fn points(share: f64, decimals: usize) -> Text {
    if share == 0.0 { Text::same("0") } else { signed(fixed(share * 100.0, decimals)) }
}

/// A value of the rules.
pub(super) fn figure(value: &Value, is_percent: bool) -> Text {
    match value {
        Value::Number(share) if is_percent => text!("{points}%", "{points} %", points = trimmed(share * 100.0, 2)),
        Value::Number(number) => trimmed(*number, if number.abs() < 1000.0 { 4 } else { 1 }),
        Value::Bool(true) => text!("yes", "sí"),
        Value::Bool(false) => text!("no", "no"),
        Value::Name(name) => Text::same(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both(text: Text) -> [String; 2] {
        [text.en, text.es]
    }

    #[test]
    fn each_language_has_its_own_separators() {
        assert_eq!(both(fixed(-1_234_567.891, 2)), ["-1,234,567.89", "-1.234.567,89"]);
        assert_eq!(both(fixed(999.96, 1)), ["1,000.0", "1.000,0"]);
        assert_eq!(both(fixed(-0.001, 1)), ["0.0", "0,0"]);
        assert_eq!(both(amount(2.50)), ["2.5", "2,5"]);
        assert_eq!(both(amount(1200.4)), ["1,200", "1.200"]);
    }

    #[test]
    fn a_rare_event_is_not_rounded_to_never() {
        let shown = [0.0, 0.000_01, 0.596, 0.999_99, 1.0].map(|share| percent(share, 1).en);
        assert_eq!(shown, ["0%", "<0.1%", "59.6%", ">99.9%", "100%"]);
    }
}
