//! From a description's markup to sentences that patterns can match.

use super::Variables;
use crate::effect::Number;
use regex::Captures;

/// Several times the longest real description.
const MAX_READ: usize = 8000;

const SPELT: [(&str, f64); 9] = [
    ("twice", 2.0),
    ("two", 2.0),
    ("three", 3.0),
    ("four", 4.0),
    ("five", 5.0),
    ("other", 2.0),
    ("third", 3.0),
    ("fourth", 4.0),
    ("fifth", 5.0),
];

pub struct Sentence {
    /// For a person, with the figures filled in.
    pub shown: String,
    /// In lower case. Slot *n* is `~n` if it counts seconds, `^n` if hexes, and otherwise `#n`.
    pub text: String,
    pub slots: Vec<Slot>,
    /// What stood before a colon at the start of its paragraph, such as `passive`.
    pub label: String,
    /// One of a trait's lines for a tier.
    pub is_row: bool,
}

/// A figure in a sentence.
pub struct Slot {
    /// The placeholder's name; empty for a figure that is written out.
    pub name: String,
    /// As the game would show it, if the file has a variable of that name.
    pub shown: Option<Number>,
    pub is_percent: bool,
    /// The icons of the stats that it grows with, such as `‹ad›‹ap›`.
    pub icons: String,
}

pub fn sentences(description: &str, variables: &Variables) -> Vec<Sentence> {
    let mut all = Vec::new();
    for paragraph in plain(&with_shares(&description[..description.floor_char_boundary(MAX_READ)])).lines() {
        let row = pattern!(r"^\s*\((?:@MinUnits@|\d+|unique)\)(.*)").captures(paragraph);
        let body = row.as_ref().map_or(paragraph, |row| row.extract::<1>().1[0]).trim();
        let label = pattern!(r"^((?:[\w@'-]+ ?){1,3})(?::| - )").captures(body).map(|it| it[1].trim().to_lowercase());
        // A passive may run on for paragraphs, up to the active.
        let runs_on = all.last().is_some_and(|it: &Sentence| it.label == "passive") && description.contains("Active:");
        let has_active = all.iter().any(|it: &Sentence| it.label == "active");
        let label = label.or((runs_on && !has_active).then(|| "passive".into()));
        let read = |source| Sentence::new(source, label.clone().unwrap_or_default(), row.is_some(), variables);
        all.extend(split(body).into_iter().map(read).filter(|it| says_something(&it.shown)));
    }
    all
}

/// A live counter leaves only its label behind, as in `Current Bonus: % and %`.
fn says_something(shown: &str) -> bool {
    let counter = pattern!(r"^(?:[\w ]+:|and)? *\+?%(?:[ %+.]|and|\(/\d*\))*$");
    shown.chars().any(char::is_alphanumeric) && !counter.is_match(shown)
}

/// A glossary may give a keyword's figure, which is moved to where other descriptions have it: `30% Chill`.
fn with_shares(markup: &str) -> String {
    let entry = pattern!(r"(Chill|Wound|Shred|Sunder)(?:</\w+>)?:[^@\d]{0,60}((?:\d+|@\w+(?:\*100)?@)%)");
    let keyword =
        pattern!(r"(%(?:</?\w+>|&nbsp;| )*|are (?:already )?(?:<\w+>)?)?\b(Chill|Wound|Shred|Sunder)(s|ing)?\b");
    let with_share = |found: &Captures| {
        let entry = entry.captures_iter(markup).find(|it| it[1] == found[2]).filter(|_| found.get(1).is_none());
        entry.map_or(found[0].into(), |entry| format!("{} {}", &entry[2], &found[0]))
    };
    keyword.replace_all(markup, with_share).into()
}

/// One paragraph a line, without tags, glossaries or live counters, and with each icon as `‹ad›`.
fn plain(markup: &str) -> String {
    let asides = pattern!(
        r"<rules>.*?</rules>|<tftitemrules>.*?</tftitemrules>|<TFTTrackerLabel>.*?</TFTTrackerLabel>",
        r"|<ShowIf\..*?</ShowIf\.[^>]*>|@TFTUnitProperty[^@]*@|\{\{[\w.]+\}\}|\x{200b}",
    );
    let text = asides.replace_all(markup, "");
    let text = pattern!(r"</?(?:br|li|row|expandRow) ?/?>").replace_all(&text, "\n");
    let text = pattern!(r"</?[A-Za-z][\w.]*(?: \w+=[^<>]*)?>").replace_all(&text, "");
    let text =
        pattern!(r"%i:(?:scale)?(\w+)%").replace_all(&text, |it: &Captures| format!("‹{}›", it[1].to_lowercase()));
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
}

fn split(paragraph: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for stop in pattern!(r"(\b(?:Dr|Mr|Ms|St))?[.!]\s+").captures_iter(paragraph) {
        let is_title = stop.get(1).is_some();
        if !is_title {
            sentences.push(&paragraph[start..stop.get_match().end()]);
            start = stop.get_match().end();
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
}

impl Sentence {
    fn new(source: &str, label: String, is_row: bool, variables: &Variables) -> Self {
        let icons = |it: &Captures| if is_row { format!(" {}", icons_as_words(&it[0])) } else { it[0].into() };
        let source = &*pattern!(r"(?:‹\w+›)+").replace_all(source, icons);
        // Older sets spell a total's parts out after it, where newer ones put icons.
        let spelt_out =
            pattern!(r"(@\w+@)( (?:bonus )?(?:physical )?damage) \([^()+]*Attack Damage[^()+]*(\+)?[^()]*\)");
        let text = spelt_out.replace_all(source, |it: &Captures| {
            format!("{} (‹ad›{}){}", &it[1], if it.get(3).is_some() { "‹ap›" } else { "" }, &it[2])
        });
        let text = pattern!(r"\([^()]*[^()›]\)|[#~^]").replace_all(&text, "");
        let figure = pattern!(
            r"(?:(?<stars>@\w+@/@\w+@/@\w+@)|@(?<name>\w+)(?:\*(?<factor>[\d.]+))?@|\b(?<digits>\d+(?:\.\d+)?)",
            r"|\b(?<spelt>twice|two|three|four|five|third|fourth|fifth)\b|(?<every>[Ee]very )other\b)",
            r"(?<percent>%)?(?:st|nd|rd|th)?(?<icons>\s*\(?(?:‹\w+›)+\)?)?(?:[ -](?<unit>seconds?|[Hh]ex(?:es)?)\b)?",
        );
        let mut slots = Vec::new();
        let text = figure.replace_all(&text, |it: &Captures| {
            let part = |name| it.name(name).map_or("", |part| part.as_str());
            let sign = match part("unit").chars().next() {
                None => '#',
                Some('s') => '~',
                Some(_) => '^',
            };
            slots.push(Slot::new(it, variables));
            let times = if part("spelt") == "twice" { "times" } else { "" };
            format!("{}{sign}{} {times}", part("every"), slots.len() - 1)
        });
        let text = squeezed(&pattern!(r"‹\w+›|\+").replace_all(&text, " ").to_lowercase());
        let text = text.replace(" .", ".").replace(" ,", ",");
        let text = pattern!(r"^(?:passive|active)(?::| -) ").replace(&text, "").into();
        Self { shown: shown(source, variables), text, slots, label, is_row }
    }
}

impl Slot {
    fn new(figure: &Captures, variables: &Variables) -> Self {
        let part = |name| figure.name(name).map(|part| part.as_str());
        let shown = match (part("stars"), part("name"), part("digits")) {
            (Some(stars), ..) => by_star(stars, variables),
            (_, Some(name), _) => variables.named(name).map(|it| it.times(factor(part("factor")))),
            (.., Some(digits)) => digits.parse().ok().filter(|it: &f64| *it < 1e9).map(Number::plain),
            _ => SPELT.iter().find(|(word, _)| *word == part("spelt").unwrap_or("other")).map(|it| Number::plain(it.1)),
        };
        Self {
            name: part("name").unwrap_or_default().into(),
            shown,
            is_percent: part("percent").is_some(),
            icons: part("icons").unwrap_or_default().into(),
        }
    }

    pub fn grows_with(&self, icon: &str) -> bool {
        self.icons.contains(&format!("‹{icon}›"))
    }
}

fn factor(written: Option<&str>) -> f64 {
    written.and_then(|it| it.parse().ok()).filter(|it| *it < 1e9).unwrap_or(1.0)
}

/// `@A@/@B@/@C@`, as items write a figure for each star level.
fn by_star(written: &str, variables: &Variables) -> Option<Number> {
    let each = written.split('/').map(|name| variables.named(name.trim_matches('@')).filter(|it| it.values.len() == 1));
    let each = each.collect::<Option<Vec<_>>>()?;
    Some(Number { values: each.iter().map(Number::first).collect(), variable: each[0].variable.clone() })
}

/// A trait's rows name stats by their icons alone.
fn icons_as_words(icons: &str) -> String {
    const WORDS: [(&str, &str); 12] = [
        ("ad", "attack damage"),
        ("ap", "ability power"),
        ("as", "attack speed"),
        ("armor", "armor"),
        ("mr", "magic resist"),
        ("health", "health"),
        ("mana", "mana"),
        ("crit", "crit chance"),
        ("critmult", "crit damage"),
        ("da", "damage amp"),
        ("dr", "durability"),
        ("sv", "omnivamp"),
    ];
    let word = |icon| WORDS.iter().find(|(known, _)| *known == icon).map(|(_, word)| *word);
    icons.split(['‹', '›']).filter_map(word).collect::<Vec<_>>().join(" and ")
}

fn shown(source: &str, variables: &Variables) -> String {
    let filled = pattern!(r"@(\w+)(?:\*([\d.]+))?@").replace_all(source, |it: &Captures| {
        let Some(number) = variables.named(&it[1]) else { return format!("@{}@", &it[1]) };
        number.times(factor(it.get(2).map(|it| it.as_str()))).shown()
    });
    let bare = pattern!(r" *\((?:‹\w+›)+\)| *(?:‹\w+›)+").replace_all(&filled, "");
    // A labelled aside with no figure, such as `(Current: @Total@%)`, is a live counter.
    squeezed(&pattern!(r" *\([\w ]+:[^()\d]*\)").replace_all(&bare, "")).replace(" .", ".")
}

fn squeezed(text: &str) -> String {
    text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
