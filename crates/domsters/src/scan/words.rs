//! What a page's short texts are, and which of them may be shown.

const MAX_TITLE: usize = 120;

/// A figure with a currency's sign or name on either side.
pub(super) fn is_price(label: &str) -> bool {
    const NAMES: &[&str] = &[
        "USD", "EUR", "GBP", "CHF", "TL", "Rs", "Rp", "Ft", "kr", "zł", "Kč", "lei", "руб", "грн", "лв", "円", "元",
        "원",
    ];
    let is_sign = |it| matches!(it, '$' | '£' | '¥' | '￥' | '\u{20a0}'..='\u{20bf}');
    let mut beside = label.split(|it: char| it.is_ascii_digit()).map(|part| part.trim().trim_matches('.'));
    label.contains(|it: char| it.is_ascii_digit())
        && beside.any(|part| part.starts_with(is_sign) || part.ends_with(is_sign) || NAMES.contains(&part))
}

/// A day and a year, in any language.
pub(super) fn is_date(label: &str) -> bool {
    let numbers = || label.split(|it: char| !it.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
    numbers().any(|it| (1995..2100).contains(&it)) && numbers().any(|it| (1..=31).contains(&it))
}

/// One short line, with nothing that steers a terminal or the direction of writing.
pub(super) fn presentable(text: &str) -> String {
    let is_steering = |it: char| {
        it.is_control()
            || matches!(it, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
            || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    // In HTML, `&#146;` and its neighbours stand for the characters of Windows-1252.
    let mend = |it: char| match u8::try_from(it) {
        Ok(byte @ 0x80..) => encoding_rs::WINDOWS_1252.decode(&[byte]).0.chars().next().unwrap_or(it),
        _ => it,
    };
    let words = text
        .split_whitespace()
        .take(MAX_TITLE)
        .map(|word| word.chars().take(MAX_TITLE + 1).map(mend).filter(|&it| !is_steering(it)).collect::<String>());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.chars().count() > MAX_TITLE { line.chars().take(MAX_TITLE - 1).chain(['…']).collect() } else { line }
}
