//! What tells two creatures of one type apart. Each paired part is drawn for the right side, around its joint.

use super::Paint::*;
use super::Shape::{self, *};
use super::bodies::{Body, WHITE};
use super::{Looks, Paints, draw, placed};

type Choices = &'static [&'static [Shape]];

const EARS: Choices = &[
    &[],
    &[Solid(Skin, "M-11 3L6-18q6 12 2 27z"), Patch(Belly, "M-3-1l7-9q2 6 1 12z")],
    &[Ball(Skin, 4.0, -5.0, 10.0), Dot(Belly, 4.0, -5.0, 5.0)],
    &[Solid(Fixed("#fff1cf"), "M-7 2Q7-4 5-19 20-6 5 9z")],
    &[Solid(Skin, "M-7 4C-9-12 2-27 9-24s5 17-5 30z"), Line(Belly, 3.5, "M0-4l6-13")],
    &[Limb(Shade, 1.0, "M-2 4q0-12 8-16"), Ball(Accent, 8.0, -14.0, 4.5)],
    &[Solid(Accent, "M-7 3l5-17 5 9 10-7-2 11 9 1-15 11z")],
];

const ARMS: Choices = &[
    &[Limb(Skin, 6.0, "M-3 0q9 1 11 9")],
    &[Limb(Skin, 6.0, "M-3 2q11-1 13-11")],
    &[Limb(Shade, 2.5, "M-3 0q8 4 11 0"), Ball(WHITE, 11.0, -2.0, 5.0)],
    &[Solid(Accent, "M-4-4Q6-22 22-20q-3 6 0 12-7 0-8 7-6-2-9 5z")],
    &[Solid(Belly, "M-4-2Q6-18 21-17q1 7-6 9 4 5-4 7 0 6-15 6z")],
];

const FEET: Choices = &[
    &[Solid(Shade, "M-7-14h12v6q7 2 6 8H-7z")],
    &[Limb(Shade, 2.5, "M0-20v14"), Solid(Accent, "M-5 0q-1-8 6-8t10 8z")],
    &[Limb(Shade, 9.0, "M0-18v12"), Line(Ink, 1.5, "M-2-3v2m4-2v2")],
];

const TAILS: Choices = &[
    &[],
    &[Limb(Skin, 4.0, "M42 98C20 108 10 98 16 88")],
    &[Solid(Accent, "M40 100l-16 4 2-7-15 1 5-14 5 7 11-4z")],
    &[Limb(Shade, 1.0, "M42 98q-18 10-24-2"), Solid(WHITE, "M13 84l13 9-6 2-5 5z")],
];

const EYES: Choices = &[
    &[Ball(WHITE, 0.0, 0.0, 8.0), Dot(Ink, -1.0, 0.5, 4.6), Dot(WHITE, 0.5, -1.5, 1.7)],
    &[Ball(WHITE, 0.0, 0.0, 8.5), Dot(Accent, -0.5, 0.0, 6.0), Dot(Ink, -0.5, 0.0, 3.6), Dot(WHITE, 1.5, -2.5, 1.9)],
    &[Dot(WHITE, 0.0, 0.0, 7.4), Dot(Ink, 0.0, 0.0, 6.4), Dot(WHITE, 2.0, -2.2, 2.4), Dot(WHITE, -2.2, 2.4, 1.2)],
    &[Solid(WHITE, "M-8-1L8-6C10 10-8 11-8-1z"), Dot(Ink, -0.5, 1.5, 3.6), Dot(WHITE, 0.8, 0.3, 1.2)],
    &[Ball(WHITE, 0.0, 0.0, 8.0), Dot(Ink, -1.0, 2.0, 4.0), Solid(Shade, "M-8-1a8 8 0 0 1 16 0z")],
];

const GRIN: Shape = Solid(Fixed("#8f2440"), "M-8-1H8C8 10-8 10-8-1z");

/// Ears, arms, feet and tail, which the body then covers in part.
pub(super) fn limbs(body: &Body, looks: &Looks, paints: &Paints) -> String {
    let part = |name, choices| draw(looks.pick(name, choices), paints);
    let pairs = [(body.ear, part("ears", EARS)), (body.arm, part("arms", ARMS)), ((13, 115), part("feet", FEET))];
    part("tail", TAILS) + &pairs.map(|(joint, drawing)| pair(joint, &drawing)).concat()
}

pub(super) fn face(body: &Body, looks: &Looks, paints: &Paints) -> String {
    let lips = |path| Line(body.lines, 2.4, path);
    let mouths: [&[Shape]; 6] = [
        &[lips("M-6 1q6 6 12 0")],
        &[lips("M-8 1q4 5 8 0 4 5 8 0")],
        &[GRIN, Patch(Fixed("#ff8fa3"), "M-4 5q4-4 8 0-4 3-8 0z")],
        &[GRIN, Patch(WHITE, "M-6 0h4l-2 4zM2 0h4L4 4z")],
        &[Patch(WHITE, "M1 3l6-2-2 7z"), lips("M-7 2q7 3 14-2")],
        &[lips("M-7 3l3.5-2L0 4l3.5-3L7 3")],
    ];
    let cheeks: [&[Shape]; 3] = [
        &[],
        &[Dot(Fixed("rgba(255,90,130,.55)"), 0.0, 0.0, 4.0)],
        &[Dot(Shade, -2.5, 0.0, 1.1), Dot(Shade, 2.0, -1.0, 1.1), Dot(Shade, 0.5, 3.0, 1.1)],
    ];
    let eyes = pair((12, body.eyes), &draw(looks.pick("eyes", EYES), paints));
    let mouth = placed(&format!("translate(64 {})", body.eyes + 11), &draw(looks.pick("mouth", &mouths), paints));
    let cheeks = pair((19, body.eyes + 11), &draw(looks.pick("cheeks", &cheeks), paints));
    format!(r#"<g stroke-width="2">{cheeks}{eyes}{mouth}</g>"#)
}

fn pair((out, down): (i32, i32), drawing: &str) -> String {
    [1, -1].map(|side| placed(&format!("translate({} {down}) scale({side} 1)", 64 + side * out), drawing)).concat()
}
