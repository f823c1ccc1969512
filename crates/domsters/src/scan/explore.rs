//! Makes up pages, for players who have none at hand.

use super::count::Count;
use super::hatch::elements_for;
use super::page::Page;
use super::signals::Signals;
use crate::dice::Dice;

/// The type; its titles; what follows the title; and a row that is repeated. `@` is the site, and `#` a number.
const SITES: &[(&str, &[&str], &str, &str)] = &[
    (
        "news",
        &["The @ Herald", "@ Daily News", "Diario de @"],
        "<article itemscope itemtype='https://schema.org/NewsArticle'><p class='byline'>By the @ newsroom</p></article>",
        "<a class='headline' href='/world/#'>Day # of the @ summit</a>",
    ),
    (
        "shop",
        &["@ Store", "Buy it at @", "Tienda @"],
        "<meta property='og:type' content='product'><button class='add-to-cart'>Add to cart</button>",
        "<span class='price'>$#.99</span>",
    ),
    (
        "social",
        &["@ Forum", "The @ Community", "Foro de @"],
        "<p itemscope itemtype='https://schema.org/DiscussionForumPosting'>Who else is from @?</p>",
        "<a class='thread' href='/viewtopic?t=#'># replies</a>",
    ),
    (
        "video",
        &["Watch @ live", "@: the trailer", "Vídeos de @"],
        "<meta property='og:type' content='video.other'><video class='player' controls></video>",
        "<img class='playlist' alt='Episode #'>",
    ),
    (
        "docs",
        &["@ Documentation", "@ API Reference", "Manual de @"],
        "<meta name='generator' content='Sphinx'><pre>import @</pre>",
        "<code>@.step(#)</code>",
    ),
    (
        "login",
        &["Sign in to @", "@ Login", "Iniciar sesión en @"],
        "<form class='login'><input name='user'><input type='password'></form>",
        "<p>Term #: keep your @ key safe.</p>",
    ),
    (
        "blog",
        &["The @ Blog", "My @ Diary", "Bitácora de @"],
        "<article itemscope itemtype='https://schema.org/BlogPosting'><p>Posted by @</p></article>",
        "<p class='entry-content'>I walked # steps around @ today.</p>",
    ),
    (
        "search",
        &["Search results for @", "@ Search", "Buscar en @"],
        "<form itemscope itemtype='https://schema.org/SearchResultsPage'><input name='q' value='@'></form>",
        "<a class='search-result' href='/go/#'># things about @</a>",
    ),
    (
        "game",
        &["@ Arcade", "@: the Game", "Juegos de @"],
        "<canvas itemscope itemtype='https://schema.org/VideoGame'></canvas><button>New game</button>",
        "<p class='highscore'>#0 points</p>",
    ),
    (
        "hacker",
        &["@ CTF", "Exploit notes: @", "Hackers de @"],
        "<pre itemscope itemtype='https://schema.org/SoftwareSourceCode'>nmap @</pre>",
        "<p>payload 0x#</p>",
    ),
];

const STARTS: &[&str] = &[
    "Alder", "Bram", "Cinder", "Dun", "Ember", "Fern", "Glim", "Hazel", "Ivy", "Juni", "Luma", "Moss", "Nim", "Quill",
];
const ENDS: &[&str] =
    &["bay", "brook", "dale", "field", "gate", "haven", "mere", "port", "ton", "vale", "wick", "wood"];

/// A page whose creature has this level and, if one is asked for, this type. The same seed gives the same page.
pub fn explore(seed: u64, level: u32, page_type: Option<&str>) -> String {
    let mut dice = Dice::new(&seed.to_string(), "explore");
    let any = dice.pick(SITES).expect("there are sites");
    let (_, titles, opening, row) = SITES.iter().find(|(id, ..)| Some(*id) == page_type).unwrap_or(any);
    let [start, end, title] = [STARTS, ENDS, titles].map(|words| dice.pick(words).copied().unwrap_or_default());
    // Pages of one site differ by this, so that each has its own creature.
    let visitor = dice.bits() % 1_000_000_000;
    let mut page = format!(
        "<!doctype html>\n<html>\n<title>{title}</title>\n<h1>{title}</h1>\n{opening}\n<footer>Visit {visitor}</footer>\n"
    );
    let signals = Signals::read(&Page { bytes: page.as_bytes().into(), is_decoded: true });
    for _ in signals.counts[Count::Elements]..elements_for(level) {
        page += &row.replace('#', &(2 + dice.bits() % 98).to_string());
        page.push('\n');
    }
    page.replace('@', &[start, end].concat()) + "</html>\n"
}
