//! How rarity, variant and generation show.

use super::{Looks, Paints, placed};

const SPARKLE: &str = "M0-7Q1-1 7 0 1 1 0 7-1 1-7 0-1-1 0-7z";

/// Its content is the same in every portrait, so several can share one page and its id.
const RAINBOW: &str = concat!(
    r##"<linearGradient id="domster-prisma" gradientUnits="userSpaceOnUse" x1="30" y1="35" x2="98" y2="105">"##,
    r##"<stop stop-color="#ff7ad9"/><stop offset=".3" stop-color="#ffe066"/><stop offset=".55" stop-color="#7dffb2"/>"##,
    r##"<stop offset=".8" stop-color="#66ccff"/><stop offset="1" stop-color="#b08cff"/></linearGradient>"##,
);

/// A disc that sets the outline off on a dark page, and grows richer with rarity.
pub(super) fn aura(rarity: &str) -> String {
    let (colour, rays) = match rarity {
        "uncommon" => ("#3ecf7a", 0),
        "rare" => ("#3d9bff", 4),
        "epic" => ("#b36bff", 8),
        "legendary" => ("#ffb41f", 18),
        _ => ("#9aa7b8", 0),
    };
    let ray = |ray| placed(&format!("rotate({} 64 66)", 45 + 360 * ray / rays), r#"<path d="M64 3l6 13-6 30-6-30z"/>"#);
    let rays: String = (0..rays).map(ray).collect();
    format!(
        r#"<g fill="{colour}"><circle cx="64" cy="66" r="54" opacity=".26"/><g opacity=".6">{rays}</g></g><ellipse cx="64" cy="116" rx="32" ry="4.5" opacity=".2"/>"#
    )
}

pub(super) fn recolour(variant: &str, paints: Paints) -> Paints {
    match variant {
        "prisma" => Paints { skin: "url(#domster-prisma)".into(), shade: "#b79cff".into(), ..paints },
        "corrupted" => {
            let [skin, shade, belly, accent, ink] =
                ["#5b4675", "#403056", "#a595bd", "#ff2e55", "#16091f"].map(String::from);
            Paints { skin, shade, belly, accent, ink }
        }
        _ => paints,
    }
}

/// The figure with its variant's effect.
pub(super) fn around(variant: &str, figure: &str, looks: &Looks) -> String {
    let shift = looks.pick("shift", &[-4, 0, 4]);
    match variant {
        "prisma" => {
            let sparkle = |(x, y, size): (i32, i32, f32)| {
                let shape = format!(r##"<path d="{SPARKLE}" fill="#fff6b0" stroke="#d99a00" stroke-width="1"/>"##);
                placed(&format!("translate({x} {}) scale({size})", y + shift), &shape)
            };
            [RAINBOW, figure].concat()
                + &[(17, 30, 1.5), (110, 24, 1.1), (114, 92, 1.3), (14, 72, 0.8)].map(sparkle).concat()
        }
        "glitch" => {
            // Each band is a window on the figure, slid sideways.
            let band = |(top, height, slide): (i32, i32, i32)| {
                format!(
                    r#"<svg x="{slide}" y="{top}" width="128" height="{height}" viewBox="0 {top} 128 {height}">{figure}</svg>"#
                )
            };
            let cut = 48 + shift;
            let bands = [(0, cut, 0), (cut, 7, 7), (cut + 7, 81 - cut, 0), (88, 7, -8), (95, 33, 2)].map(band).concat();
            let noise = concat!(
                r##"<path d="M10 46h26v4H10zM92 90h26v4H92zM98 30h7v7h-7zM24 104h12v3H24z" fill="#00e5ff" stroke="none"/>"##,
                r##"<path d="M88 54h30v3H88zM8 86h24v4H8zM22 26h6v6h-6zM106 38h5v5h-5z" fill="#ff2bd6" stroke="none"/>"##,
            );
            bands + noise
        }
        "corrupted" => {
            let flames = r##"<path d="M30 112Q6 96 14 66l8 10Q12 48 26 26l7 14Q36 18 52 8l3 16L72 4l6 22 18-12-1 22 15-6q-2 22-2 34l9-8q5 36-19 56z" fill="#c2185b" fill-opacity=".6" stroke="#ff2e55" stroke-width="1.5"/>"##;
            let cracks = r##"<path d="M76 46l-5 6 6 3-3 4M40 84l7 3-2 6 7 4M88 80l-6 6 4 5" fill="none" stroke="#ff2e55" stroke-width="2.2"/>"##;
            [flames, figure, cracks].concat()
        }
        _ => figure.into(),
    }
}

/// A gem for each generation.
pub(super) fn badge(generation: u32) -> String {
    let gems = generation.min(5) as i32;
    let gem = |gem| {
        let x = 64 + 13 * gem - 13 * (gems - 1) / 2;
        format!(r##"<path d="M{x} 115l5.5 6-5.5 6-5.5-6z" fill="#ffd34e" stroke-width="1.6"/>"##)
    };
    (0..gems).map(gem).collect()
}
