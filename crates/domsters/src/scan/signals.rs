//! One pass over a page's markup, which keeps only what a creature is made from.

use super::clues::{Place, Seen};
use super::count::{Count, Counts};
use super::page::Page;
use super::words::{is_date, is_price, presentable};
use html_escape::decode_html_entities;
use lol_html::html_content::{Element, TextChunk, TextType};
use lol_html::{HtmlRewriter, Settings, doc_text, element};
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};
use std::cell::RefCell;
use unicode_normalization::UnicodeNormalization;

/// Reading stops here, since the parser keeps a record for each element that is still open.
pub(super) const MAX_ELEMENTS: u32 = 200_000;
/// The attributes of a longer tag are not searched: listing millions of them would take a gigabyte.
const MAX_TAG_BYTES: usize = 64 << 10;
/// A text up to this long is a label, such as a button's, rather than prose.
const MAX_LABEL: usize = 48;

#[derive(Default)]
pub(super) struct Signals {
    pub counts: Counts,
    pub seen: Seen,
    pub has_lost_letters: bool,
    /// Its `<title>`, its `og:title` and its first heading.
    titles: [Option<String>; 3],
    /// Tag names and visible words: not what changes between two visits, such as tokens in scripts and attributes.
    content: Sha256,
    kinds: FxHashSet<String>,
    next_text: Role,
    text: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Prose,
    Title,
    Heading,
    LinkedData,
}

impl Signals {
    pub fn read(page: &Page) -> Self {
        let signals = RefCell::new(Self::default());
        // One selector with no combinator costs the same at any depth.
        let elements = element!("*", |element| {
            let mut signals = signals.borrow_mut();
            signals.element(element);
            if signals.counts[Count::Elements] < MAX_ELEMENTS { Ok(()) } else { Err("enough".into()) }
        });
        let texts = doc_text!(|chunk| {
            signals.borrow_mut().chunk(chunk);
            Ok(())
        });
        let settings = Settings::new().with_strict(false).with_adjust_charset_on_meta_tag(!page.is_decoded);
        let settings = settings.append_element_content_handler(elements);
        let mut parser = HtmlRewriter::new(settings.append_document_content_handler(texts), |_: &[u8]| {});
        let _stopped_early = parser.write(&page.bytes).and_then(move |()| parser.end());
        signals.into_inner()
    }

    pub fn title(&self) -> Option<&str> {
        self.titles.iter().flatten().next().map(|title| &**title)
    }

    /// Text of another kind, such as source code or XML, may have what looks like tags too.
    pub fn is_html(&self, page: &Page) -> bool {
        let start = page.start();
        let is_markup = start.starts_with(b"<") && !start.starts_with(b"<?xml") && !start.starts_with(b"<svg");
        is_markup && !self.kinds.is_empty()
            || ["html", "body", "div", "p", "h1"].iter().any(|&tag| self.kinds.contains(tag))
    }

    pub fn fingerprint(&self) -> [u8; 32] {
        self.content.clone().finalize().into()
    }

    fn element(&mut self, element: &Element) {
        let tag = element.tag_name();
        let value = |name| element.get_attribute(name).unwrap_or_default();
        // A `<meta>` may name the encoding, so it must neither count nor reach the fingerprint.
        if tag == "meta" {
            let name = ["property", "name", "itemprop"].into_iter().find_map(|it| element.get_attribute(it));
            return self.meta(&name.unwrap_or_default().to_ascii_lowercase(), &decode_html_entities(&value("content")));
        }
        self.counts[Count::Elements] += 1;
        self.content.update(&tag);
        let is_huge = element.source_location().bytes().len() > MAX_TAG_BYTES;
        for attribute in if is_huge { &[] } else { element.attributes() } {
            let place = match (&*attribute.name(), &*tag) {
                ("class" | "id" | "name" | "itemprop" | "rel", _) => Place::Markup,
                ("itemtype" | "typeof", _) => Place::Schema,
                ("href", "a") | ("action", _) => Place::Links,
                ("href" | "src" | "data", "link" | "script" | "iframe" | "embed" | "object") => Place::Assets,
                ("value" | "alt", "input") => Place::Labels,
                _ => continue,
            };
            self.seen.search(place, &decode_html_entities(&attribute.value()));
        }
        match &*tag {
            "title" => self.next_text = Role::Title,
            "h1" => self.next_text = Role::Heading,
            "script" if value("type").contains("ld+json") => self.next_text = Role::LinkedData,
            "link" if value("rel").eq_ignore_ascii_case("canonical") => self.own_address(&value("href")),
            "a" if value("href").split_once('#').is_some_and(|(_, section)| section.len() > 1) => {
                self.counts[Count::Anchors] += 1;
            }
            "input" => self.input(&value("type").to_ascii_lowercase(), &value("name"), &value("value")),
            "textarea" => self.input("text", &value("name"), ""),
            "a" | "span" | "b" | "strong" | "em" => {}
            _ => self.next_text = Role::Prose,
        }
        counted_as(&tag).into_iter().for_each(|count| self.counts[count] += 1);
        self.counts[Count::Kinds] += u32::from(self.kinds.insert(tag));
    }

    fn meta(&mut self, name: &str, content: &str) {
        self.seen.search(Place::Meta, name);
        match name {
            "og:type" => self.seen.search(Place::OgType, content),
            "generator" => self.seen.search(Place::Generator, content),
            "description" | "og:description" | "keywords" | "og:site_name" => {
                self.seen.search(Place::Description, content);
            }
            "og:url" => self.own_address(content),
            "og:title" => self.offer_title(1, content),
            _ => {}
        }
    }

    fn own_address(&mut self, address: &str) {
        let rest = address.split_once("//").map_or(address, |(_, rest)| rest);
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        self.seen.search(Place::Host, host);
        self.seen.search(Place::Path, path);
    }

    fn input(&mut self, kind: &str, name: &str, value: &str) {
        let is_typed_in = matches!(kind, "" | "text" | "search");
        let is_search = kind == "search" || is_typed_in && matches!(name, "q" | "query" | "wd" | "search_query");
        let is_hint = value.ends_with(['.', '…']) || value.to_ascii_lowercase().contains("search");
        self.counts[Count::Fields] += u32::from(kind != "hidden");
        self.counts[Count::Passwords] += u32::from(kind == "password");
        self.counts[Count::SearchBoxes] += u32::from(is_search);
        self.counts[Count::Queries] += u32::from(is_search && !value.trim().is_empty() && !is_hint);
    }

    fn chunk(&mut self, chunk: &TextChunk) {
        let is_visible = matches!(chunk.text_type(), TextType::Data | TextType::RCData | TextType::PlainText);
        if is_visible || self.next_text == Role::LinkedData {
            self.text.push_str(chunk.as_str());
        }
        if !chunk.last_in_text_node() {
            return;
        }
        let text = std::mem::take(&mut self.text);
        if text.trim().is_empty() {
            return;
        }
        match std::mem::take(&mut self.next_text) {
            Role::LinkedData if !is_visible => self.linked_data(&text),
            // A drawing's `<title>` is ordinary text.
            Role::Title if chunk.text_type() != TextType::RCData => {}
            role => self.words(role, &decode_html_entities(&text).nfc().collect::<String>()),
        }
    }

    /// Real pages' JSON-LD is often not valid JSON, so only its types are picked out.
    fn linked_data(&mut self, json: &str) {
        for after in json.split("\"@type\"").skip(1) {
            let value = after.trim_start_matches(|it: char| it == ':' || it.is_whitespace());
            let end = if value.starts_with('[') { [']', '}'] } else { [',', '}'] };
            self.seen.search(Place::Schema, value.split(end).next().unwrap_or_default());
        }
    }

    fn words(&mut self, role: Role, text: &str) {
        let (text, mut letters) = (text.trim(), 0);
        for word in text.split_whitespace() {
            self.content.update(word);
            letters += word.chars().count();
        }
        self.has_lost_letters |= text.contains(char::REPLACEMENT_CHARACTER);
        self.counts[Count::Letters] += letters as u32;
        match role {
            Role::Title => self.offer_title(0, text),
            Role::Heading => {
                self.seen.search(Place::Heading, text);
                self.offer_title(2, text);
            }
            _ => {}
        }
        self.seen.search(Place::Text, text);
        if letters <= MAX_LABEL {
            self.seen.search(Place::Labels, text);
            self.counts[Count::Prices] += u32::from(is_price(text));
            self.counts[Count::Dates] += u32::from(is_date(text));
        }
    }

    fn offer_title(&mut self, rank: usize, text: &str) {
        if self.titles[rank].is_none() {
            self.titles[rank] = Some(presentable(text)).filter(|title| !title.is_empty());
            if rank == 0 {
                self.seen.search(Place::Title, text);
            }
        }
    }
}

fn counted_as(tag: &str) -> Option<Count> {
    Some(match tag {
        "a" => Count::Links,
        "img" => Count::Images,
        "script" => Count::Scripts,
        "select" | "button" => Count::Fields,
        "pre" => Count::CodeBlocks,
        "code" | "tt" | "kbd" | "samp" | "var" => Count::CodeWords,
        "video" => Count::Players,
        "canvas" => Count::Canvases,
        "svg" => Count::Drawings,
        "font" | "center" | "marquee" | "blink" | "big" => Count::Relics,
        "iframe" | "frame" | "embed" | "object" => Count::Frames,
        _ => return None,
    })
}
