//! The arguments that several commands share, and help in the user's language.

use crate::{Error, Language, Rules, Scenario};
use clap::builder::styling::Style;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use liza_lang::{Text, text};
use std::ffi::OsString;
use std::str::FromStr;

const TITLE: Style = Style::new().bold().underline();

/// `--lang`, else the locale. It is needed before parsing, since the parser's own words depend on it.
pub(super) fn language(arguments: &[OsString]) -> Language {
    let words: Vec<_> = arguments.iter().map(|it| it.to_string_lossy()).take_while(|it| it != "--").collect();
    let given = words.iter().enumerate().rev().find_map(|(index, word)| match word.strip_prefix("--lang")? {
        "" => language_named(words.get(index + 1)?),
        joined => language_named(joined.strip_prefix('=')?),
    });
    given.or_else(|| language_named(&sys_locale::get_locale()?)).unwrap_or_default()
}

fn language_named(name: &str) -> Option<Language> {
    match liza_rules::fold(name).split('_').next()? {
        "en" | "english" | "ingles" => Some(Language::English),
        "es" | "spanish" | "espanol" => Some(Language::Spanish),
        _ => None,
    }
}

/// Defines commands and arguments in one language.
#[derive(Clone, Copy)]
pub(super) struct Usage(pub Language);

impl Usage {
    fn say(self, text: Text) -> String {
        text.get(self.0).into()
    }

    /// The parser has no setting for one word of a usage line.
    pub fn help(self, help: &clap::builder::StyledStr, color: bool) -> String {
        let help = if color { help.ansi().to_string() } else { help.to_string() };
        help.replacen("[OPTIONS]", &self.say(text!("[OPTIONS]", "[OPCIONES]")), 1)
    }

    pub fn root(self, about: Text, examples: &[(&str, Text)]) -> Command {
        let language = |name: &str| language_named(name).ok_or_else(|| Expected(text!("`en` or `es`", "`en` o `es`")));
        let lang =
            text!("`en` or `es`; else the locale decides", "`en` o `es`; si no, decide la configuración regional");
        let help = self.flag("help", text!("Print this help", "Muestra esta ayuda"));
        let version = self.flag("version", text!("Print the version", "Muestra la versión"));
        self.command("liza", about, examples)
            .version(env!("CARGO_PKG_VERSION"))
            .disable_help_flag(true)
            .disable_version_flag(true)
            .disable_help_subcommand(true)
            .subcommand_help_heading(self.say(text!("Commands", "Órdenes")))
            .subcommand_value_name(self.say(text!("COMMAND", "ORDEN")))
            .arg(
                self.option("lang", text!("LANGUAGE", "IDIOMA"), lang)
                    .value_parser(language)
                    .global(true)
                    .display_order(90),
            )
            .arg(help.short('h').action(ArgAction::Help).global(true).display_order(91))
            .arg(version.short('V').action(ArgAction::Version).display_order(92))
    }

    /// Each example is what follows `liza`, and what it does.
    pub fn command(self, name: &'static str, about: Text, examples: &[(&str, Text)]) -> Command {
        let (usage, title) = (self.say(text!("Usage", "Uso")), self.say(text!("Examples", "Ejemplos")));
        let example = |(line, what): &(&str, Text)| format!("\n  # {}\n  liza {line}\n", what.get(self.0));
        Command::new(name)
            .about(self.say(about))
            .args_override_self(true)
            .max_term_width(120)
            .help_template(format!("{{about}}\n\n{TITLE}{usage}:{TITLE:#} {{usage}}\n\n{{all-args}}{{after-help}}"))
            .after_help(format!("{TITLE}{title}:{TITLE:#}{}", examples.iter().map(example).collect::<String>()))
    }

    pub fn positional(self, id: &'static str, value: Text, help: Text) -> Arg {
        let heading = self.say(text!("Arguments", "Argumentos"));
        Arg::new(id).value_name(self.say(value)).help(self.say(help)).help_heading(heading).required(true)
    }

    pub fn flag(self, long: &'static str, help: Text) -> Arg {
        let heading = self.say(text!("Options", "Opciones"));
        Arg::new(long).long(long).help(self.say(help)).help_heading(heading).action(ArgAction::SetTrue)
    }

    pub fn option(self, long: &'static str, value: Text, help: Text) -> Arg {
        self.flag(long, help).action(ArgAction::Set).value_name(self.say(value)).allow_negative_numbers(true)
    }

    pub fn rules(self) -> Arg {
        let help = text!("A built-in ruleset or a folder", "Un reglamento incluido o una carpeta");
        self.positional("rules", text!("RULES", "REGLAS"), help).value_hint(ValueHint::DirPath)
    }

    pub fn mode(self) -> Arg {
        self.option(
            "mode",
            text!("MODE", "MODO"),
            text!("One of the ruleset's modes", "Uno de los modos del reglamento"),
        )
    }

    pub fn scenario(self) -> Arg {
        let help = text!("A scenario file, or RULES/NAME", "Un archivo de escenario, o REGLAS/NOMBRE");
        self.positional("scenario", text!("SCENARIO", "ESCENARIO"), help).value_hint(ValueHint::FilePath)
    }

    pub fn json(self) -> Arg {
        self.flag("json", text!("Print one JSON value", "Escribe un único valor JSON"))
    }

    pub fn set(self) -> Arg {
        let help = text!(
            "Change a value; repeatable. PATH is unit.<id>.<stat>, unit.<id>.abilities.<slot>, unit.<id>.equip.<slot>, \
             option.<name> or <kind>.<id>.<value>",
            "Cambia un valor; se puede repetir. RUTA es unit.<id>.<atributo>, unit.<id>.abilities.<hueco>, \
             unit.<id>.equip.<hueco>, option.<nombre> o <clase>.<id>.<valor>"
        );
        self.option("set", text!("PATH=VALUE", "RUTA=VALOR"), help).action(ArgAction::Append)
    }

    /// What every command that plays fights takes. `fights` says what `-n` means to it.
    pub fn playing(self, fights: Text) -> [Arg; 4] {
        let seed = text!("Picks the dice (default 1)", "Elige los dados (1 por defecto)");
        let threads = text!("Threads to use (default: every core)", "Hilos que usar (por defecto, todos los núcleos)");
        [
            self.option("fights", text!("FIGHTS", "COMBATES"), fights).short('n').value_parser(whole::<u64>),
            self.option("seed", Text::same("N"), seed).value_parser(whole::<u64>),
            self.option("threads", Text::same("N"), threads).value_parser(whole::<usize>),
            self.set(),
        ]
    }
}

/// Under a heading of ours, the help would list positional arguments alphabetically.
pub(super) fn in_order(command: Command) -> Command {
    let mut position = 0;
    command.mut_args(|argument| {
        position += 1;
        if argument.is_positional() { argument.display_order(position) } else { argument }
    })
}

/// What a value should have been.
#[derive(Debug)]
pub(super) struct Expected(pub Text);

impl std::fmt::Display for Expected {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.en.fmt(formatter)
    }
}

impl std::error::Error for Expected {}

pub(super) fn whole<T: FromStr>(typed: &str) -> Result<T, Expected> {
    let typed = typed.replace('_', "");
    let digits = match typed.split_once(['e', 'E']).map(|(digits, zeros)| (digits, zeros.parse::<u8>())) {
        Some((digits, Ok(zeros))) if !digits.is_empty() => format!("{digits}{}", "0".repeat(zeros.into())),
        _ => typed,
    };
    digits.parse().map_err(|_| {
        Expected(text!(
            "a whole number, not negative and below 2^64, such as 100000, 100_000 or 1e5",
            "un número entero, no negativo y menor que 2^64, como 100000, 100_000 o 1e5"
        ))
    })
}

pub(super) fn fraction(typed: &str) -> Result<f64, Expected> {
    let (digits, scale) = typed.strip_suffix('%').map_or((typed, 1.0), |digits| (digits, 100.0));
    let number = digits.parse::<f64>().map(|number| number / scale);
    number.map_err(|_| Expected(text!("a fraction such as 0.005 or 0.5%", "una fracción como 0.005 o 0.5%")))
}

/// For `RULES|SCENARIO`. A bare word that names nothing is taken for a misspelt ruleset.
pub(super) fn names_rules(name: &str) -> bool {
    crate::files::library().is_ruleset(name) || !name.contains(['/', '.']) && !std::path::Path::new(name).exists()
}

pub(super) fn names_replay(name: &str) -> bool {
    name.to_lowercase().ends_with(".json")
}

/// Reads the shared arguments back.
pub(super) trait Given {
    /// A required argument.
    fn word(&self, id: &str) -> &str;
    fn words(&self, id: &str) -> impl Iterator<Item = &str>;
    fn seed(&self) -> u64;

    /// A name that was typed as several words, with no quotes.
    fn phrase(&self, id: &str) -> String {
        self.words(id).collect::<Vec<_>>().join(" ")
    }

    /// `RULES`, in `--mode` if that is given.
    fn rules(&self) -> Result<Rules, Error> {
        self.rules_named(self.word("rules"))
    }

    fn rules_named(&self, name: &str) -> Result<Rules, Error> {
        let rules = Rules::load(name)?;
        self.words("mode").next().map_or(Ok(rules.clone()), |mode| rules.in_mode(mode))
    }

    /// `SCENARIO`, after each `--set`.
    fn scenario(&self) -> Result<Scenario, Error> {
        let name = self.word("scenario");
        if names_replay(name) {
            return Err(Error::with_help(
                text!("`{name}` is not a scenario, which is TOML", "`{name}` no es un escenario, que es TOML"),
                text!("`liza replay` opens a saved replay", "`liza replay` abre una repetición guardada"),
            ));
        }
        let mut scenario = Scenario::load(name)?;
        self.change(&mut scenario.0).map(|()| scenario)
    }

    fn change(&self, scenario: &mut liza_rules::Scenario) -> Result<(), Error> {
        self.words("set").try_for_each(|assignment| scenario.set_typed(assignment)).map_err(Error)
    }
}

impl Given for ArgMatches {
    fn word(&self, id: &str) -> &str {
        self.words(id).next().unwrap_or_default()
    }

    fn words(&self, id: &str) -> impl Iterator<Item = &str> {
        self.get_many::<String>(id).into_iter().flatten().map(String::as_str)
    }

    fn seed(&self) -> u64 {
        self.get_one("seed").copied().unwrap_or(1)
    }
}
