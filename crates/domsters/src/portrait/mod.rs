//! A creature's picture: its type's body, with features that its `looks` pick, on a square of 128.

mod bodies;
mod effects;
mod features;

use crate::Creature;
use crate::dice::Dice;
use maud::{PreEscaped, html};

/// A whole SVG document with a transparent background. The only words in it are the creature's name, escaped.
pub fn portrait(creature: &Creature) -> String {
    let looks = Looks(creature.looks.to_string());
    let body = bodies::of(&creature.page_type);
    let variant = creature.variant.as_deref().unwrap_or_default();
    let paints = effects::recolour(variant, Paints::new(body.hue, &looks));
    let (wide, tall) = looks.pick("build", &[(1.0, 1.0), (1.06, 0.94), (0.93, 1.03), (0.92, 0.92)]);
    let tilt = looks.pick("tilt", &[-4, -2, 0, 0, 2, 4]);
    let pose = format!("translate(64 112) rotate({tilt}) scale({wide} {tall}) translate(-64 -112)");
    let shapes =
        [features::limbs(&body, &looks, &paints), draw(body.shapes, &paints), features::face(&body, &looks, &paints)];
    let figure = placed(&pose, &shapes.concat());
    let name: String =
        creature.name.chars().filter(|it| !it.is_control() && !('\u{fffe}'..='\u{ffff}').contains(it)).collect();
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 128" role="img" {
            title { (name) }
            (PreEscaped(effects::aura(&creature.rarity)))
            g stroke=(paints.ink) stroke-width="2.6" stroke-linejoin="round" stroke-linecap="round" {
                (PreEscaped(effects::around(variant, &figure, &looks)))
                (PreEscaped(effects::badge(creature.generation)))
            }
        }
    }
    .into_string()
}

struct Looks(String);

impl Looks {
    fn pick<T: Copy>(&self, feature: &str, choices: &[T]) -> T {
        *Dice::new(&self.0, feature).pick(choices).expect("every feature has choices")
    }
}

#[derive(Clone, Copy)]
enum Paint {
    Skin,
    Shade,
    Belly,
    Accent,
    Ink,
    Fixed(&'static str),
}

/// A part of a drawing, by its SVG path.
#[derive(Clone, Copy)]
enum Shape {
    /// Filled and outlined.
    Solid(Paint, &'static str),
    /// Filled only.
    Patch(Paint, &'static str),
    /// A line of some width.
    Line(Paint, f32, &'static str),
    /// A thick line with an outline.
    Limb(Paint, f32, &'static str),
    /// An outlined circle: x, y and radius.
    Ball(Paint, f32, f32, f32),
    /// A circle with no outline.
    Dot(Paint, f32, f32, f32),
}

struct Paints {
    skin: String,
    shade: String,
    belly: String,
    accent: String,
    ink: String,
}

impl Paints {
    fn new(hue: i32, looks: &Looks) -> Self {
        let hue = hue + looks.pick("hue", &[-18, -12, -6, 0, 6, 12, 18]);
        let light = looks.pick("light", &[58, 63, 68]);
        let hsl = |hue: i32, saturation, light| format!("hsl({},{saturation}%,{light}%)", hue.rem_euclid(360));
        Self {
            skin: hsl(hue, 74, light),
            shade: hsl(hue + 8, 60, light - 14),
            belly: hsl(hue, 85, 92),
            accent: hsl(hue + looks.pick("accent", &[60, 130, 180, 230, 300]), 85, 66),
            ink: hsl(hue, 45, 15),
        }
    }

    fn get(&self, paint: Paint) -> &str {
        match paint {
            Paint::Skin => &self.skin,
            Paint::Shade => &self.shade,
            Paint::Belly => &self.belly,
            Paint::Accent => &self.accent,
            Paint::Ink => &self.ink,
            Paint::Fixed(colour) => colour,
        }
    }
}

fn draw(shapes: &[Shape], paints: &Paints) -> String {
    let line = |paint, width: f32, path| {
        format!(r#"<path d="{path}" fill="none" stroke="{}" stroke-width="{width}"/>"#, paints.get(paint))
    };
    let filled = |paint, outline, start: String| format!(r#"{start} fill="{}"{outline}/>"#, paints.get(paint));
    let (path, circle) = (|d| format!(r#"<path d="{d}""#), |x, y, r| format!(r#"<circle cx="{x}" cy="{y}" r="{r}""#));
    let bare = r#" stroke="none""#;
    let one = |shape: &Shape| match *shape {
        Shape::Solid(paint, d) => filled(paint, "", path(d)),
        Shape::Patch(paint, d) => filled(paint, bare, path(d)),
        Shape::Line(paint, width, d) => line(paint, width, d),
        Shape::Limb(paint, width, d) => line(Paint::Ink, width + 5.0, d) + &line(paint, width, d),
        Shape::Ball(paint, x, y, radius) => filled(paint, "", circle(x, y, radius)),
        Shape::Dot(paint, x, y, radius) => filled(paint, bare, circle(x, y, radius)),
    };
    shapes.iter().map(one).collect()
}

fn placed(transform: &str, drawing: &str) -> String {
    format!(r#"<g transform="{transform}">{drawing}</g>"#)
}
