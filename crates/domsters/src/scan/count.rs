//! The things that are counted in a page.

use liza_lang::{Text, text};
use serde::Deserialize;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Count {
    Elements,
    Kinds,
    Letters,
    Links,
    Anchors,
    Images,
    Scripts,
    Fields,
    Passwords,
    SearchBoxes,
    Queries,
    CodeBlocks,
    CodeWords,
    Dates,
    Players,
    Canvases,
    Prices,
    Drawings,
    Relics,
    Frames,
}

#[derive(Default)]
pub(super) struct Counts([u32; Count::Frames as usize + 1]);

impl Index<Count> for Counts {
    type Output = u32;

    fn index(&self, count: Count) -> &u32 {
        &self.0[count as usize]
    }
}

impl IndexMut<Count> for Counts {
    fn index_mut(&mut self, count: Count) -> &mut u32 {
        &mut self.0[count as usize]
    }
}

impl Counts {
    /// Such as "41 links".
    pub fn tell(&self, count: Count) -> Text {
        let number = self[count];
        // In brackets, what only the plural has.
        let inflect =
            |noun: &str| -> String { noun.split(['(', ')']).step_by(if number == 1 { 2 } else { 1 }).collect() };
        let (en, es) = match count {
            Count::Elements => ("element(s)", "elemento(s)"),
            Count::Kinds => ("kind(s) of element", "clase(s) de elemento"),
            Count::Letters => ("letter(s) of text", "letra(s) de texto"),
            Count::Links => ("link(s)", "enlace(s)"),
            Count::Anchors => ("link(s) to a section", "enlace(s) a una sección"),
            Count::Images => ("image(s)", "foto(s)"),
            Count::Scripts => ("script(s)", "script(s)"),
            Count::Fields => ("form field(s)", "campo(s) de formulario"),
            Count::Passwords => ("password field(s)", "campo(s) de contraseña"),
            Count::SearchBoxes => ("search box(es)", "buscador(es)"),
            Count::Queries => ("search box(es) filled in", "buscador(es) con una consulta"),
            Count::CodeBlocks => ("code block(s)", "bloque(s) de código"),
            Count::CodeWords => ("snippet(s) of code", "fragmento(s) de código"),
            Count::Dates => ("date(s)", "fecha(s)"),
            Count::Players => ("video player(s)", "reproductor(es) de vídeo"),
            Count::Canvases => ("canvas(es)", "lienzo(s)"),
            Count::Prices => ("price(s)", "precio(s)"),
            Count::Drawings => ("drawing(s)", "dibujo(s)"),
            Count::Relics => ("obsolete tag(s)", "etiqueta(s) obsoleta(s)"),
            Count::Frames => ("frame(s)", "marco(s)"),
        };
        let (en, es) = (inflect(en), inflect(es));
        text!("{number} {en}", "{number} {es}")
    }
}
