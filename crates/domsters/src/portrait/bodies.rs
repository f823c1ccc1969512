//! Each type is a thing from its kind of page, come to life.

use super::Paint::{self, *};
use super::Shape::{self, *};

pub(super) const WHITE: Paint = Fixed("#fff");
const GOLD: Paint = Fixed("#ffd34e");
const STEEL: Paint = Fixed("#c9d3e0");

pub(super) struct Body {
    pub hue: i32,
    pub shapes: &'static [Shape],
    /// The height of its eyes.
    pub eyes: i32,
    /// Where its right ear and right arm are fixed, from the middle and from the top.
    pub ear: (i32, i32),
    pub arm: (i32, i32),
    /// The colour of its mouth's lines.
    pub lines: Paint,
}

/// A type that a changed ruleset adds looks like a blog.
pub(super) fn of(page_type: &str) -> Body {
    let (hue, shapes, eyes, ear, arm) = match page_type {
        "news" => (208, NEWSPAPER, 67, (25, 40), (30, 80)),
        "shop" => (22, BAG, 71, (25, 48), (30, 80)),
        "social" => (325, BUBBLE, 65, (21, 42), (32, 78)),
        "video" => (358, TELEVISION, 66, (29, 47), (34, 80)),
        "docs" => (232, BOOK, 60, (22, 37), (28, 78)),
        "login" => (47, PADLOCK, 69, (28, 58), (31, 82)),
        "search" => (182, LENS, 63, (21, 42), (31, 78)),
        "game" => (280, GAMEPAD, 64, (26, 50), (36, 70)),
        "hacker" => (145, HOOD, 63, (17, 42), (29, 84)),
        _ => (88, MUG, 72, (24, 50), (27, 88)),
    };
    Body { hue, shapes, eyes, ear, arm, lines: if page_type == "hacker" { Fixed("#6dff9e") } else { Ink } }
}

const NEWSPAPER: &[Shape] = &[
    Solid(Shade, "M38 40h57q4 0 4 4v56q0 5-5 5H38z"),
    Solid(Belly, "M35 34h54q4 0 4 4v52L79 104H35q-4 0-4-4V38q0-4 4-4z"),
    Solid(Skin, "M35 34h54q4 0 4 4v13H31V38q0-4 4-4z"),
    Line(WHITE, 4.0, "M39 43h5m7 0h22m7 0h5"),
    Patch(Accent, "M36 87h12v12H36z"),
    Line(Shade, 2.2, "M53 91h21M53 97h17"),
    Solid(Skin, "M93 90H82q-3 0-3 3v11z"),
];

const BAG: &[Shape] = &[
    Limb(Belly, 3.5, "M50 48C48 20 80 20 78 48"),
    Solid(Skin, "M37 45h54l7 53q1 7-6 7H36q-7 0-6-7z"),
    Patch(Shade, "M32 94h64q2 10-4 10H36q-6 0-4-10z"),
    Solid(Belly, "M37 45h54l1 9-7 4-7-4-7 4-7-4-7 4-7-4-7 4-7-4z"),
    Line(Ink, 1.6, "M79 47q12-1 17 6"),
    Solid(Accent, "M93 50l10 1 8 12-10 7-8-12z"),
    Dot(WHITE, 98.0, 56.0, 1.8),
];

const BUBBLE: &[Shape] = &[
    Solid(Skin, "M64 35c23 0 37 14 37 34s-14 34-37 34q-12 0-21-4-8 6-20 5 7-6 9-16-5-8-5-19c0-20 14-34 37-34z"),
    Line(Belly, 3.5, "M36 56q4-9 13-12"),
    Dot(Belly, 55.0, 94.0, 2.6),
    Dot(Belly, 64.0, 95.0, 2.6),
    Dot(Belly, 73.0, 94.0, 2.6),
    Solid(Fixed("#ff4d6d"), "M64 31C47 21 56 8 64 17c8-9 17 4 0 14z"),
];

const TELEVISION: &[Shape] = &[
    Limb(STEEL, 1.5, "M53 25l11 18 13-22"),
    Ball(Accent, 52.0, 23.0, 4.0),
    Ball(Accent, 78.0, 19.0, 4.0),
    Solid(Skin, "M41 42h46q13 0 13 13v37q0 13-13 13H41q-13 0-13-13V55q0-13 13-13z"),
    Solid(Belly, "M44 49h40q9 0 9 9v22q0 9-9 9H44q-9 0-9-9V58q0-9 9-9z"),
    Patch(WHITE, "M40 92l10 5-10 5z"),
    Line(Shade, 3.0, "M56 97h31"),
    Line(WHITE, 3.0, "M56 97h14"),
    Dot(WHITE, 71.0, 97.0, 3.0),
];

const BOOK: &[Shape] = &[
    Solid(Accent, "M72 36V19l6 5 6-5v17z"),
    Solid(Fixed("#fff8e6"), "M40 90h52q-4 8 1 15H41q-8 0-8-8z"),
    Solid(Skin, "M42 32h49q4 0 4 4v53q0 4-4 4H41q-8 0-8 6V41q0-9 9-9z"),
    Patch(Shade, "M41 33.5v58q-4 0-6.5 2V41q0-7 6.5-7.5z"),
    Line(Fixed("#c9b98f"), 1.5, "M43 99h42"),
    Line(GOLD, 2.5, "M53 41h28M59 87h16"),
    Ball(Belly, 52.0, 60.0, 11.0),
    Ball(Belly, 76.0, 60.0, 11.0),
];

const PADLOCK: &[Shape] = &[
    Limb(STEEL, 8.0, "M47 56V42a17 17 0 0 1 34 0v14"),
    Line(WHITE, 2.0, "M48 37q2-8 10-11"),
    Solid(Skin, "M41 53h46q10 0 10 10v22q0 21-22 21H53q-22 0-22-21V63q0-10 10-10z"),
    Line(Belly, 3.0, "M37 66q-1-7 5-7"),
    Dot(Shade, 42.0, 93.0, 2.2),
    Dot(Shade, 86.0, 93.0, 2.2),
    Dot(Ink, 64.0, 95.0, 3.2),
    Patch(Ink, "M63 95h2l2 8h-6z"),
];

const MUG: &[Shape] = &[
    Line(Fixed("#a9b4c2"), 3.2, "M55 37q-6-6 0-11t0-10M70 37q-6-5 0-10"),
    Limb(Skin, 5.0, "M90 58c22-5 22 26 0 24"),
    Solid(Skin, "M35 49h58v36q0 20-20 20H55q-20 0-20-20z"),
    Patch(Belly, "M38 93h52q-4 11-17 11H55q-13 0-17-11z"),
    Solid(Belly, "M35 49a29 8 0 0 1 58 0 29 8 0 0 1-58 0z"),
    Patch(Fixed("#7a4a2b"), "M41 50a23 4.5 0 0 1 46 0 23 4 0 0 1-46 0z"),
];

const LENS: &[Shape] = &[
    Limb(Accent, 9.0, "M88 90l17 17"),
    Ball(Skin, 64.0, 68.0, 35.0),
    Ball(Belly, 64.0, 68.0, 27.0),
    Line(WHITE, 3.0, "M48 50q5-5 12-6"),
    Line(Belly, 2.2, "M78 40q7 3 11 10"),
];

const GAMEPAD: &[Shape] = &[
    Limb(Shade, 1.5, "M64 46C64 30 50 38 52 27s20-2 20-10"),
    Solid(Skin, "M45 45h38q16 0 19 20l4 26c2 16-14 19-21 7l-3-4H46l-3 4c-7 12-23 9-21-7l4-26q3-20 19-20z"),
    Line(Belly, 3.0, "M33 60q2-7 8-9"),
    Line(Ink, 4.5, "M35 82v12m-6-6h12"),
    Ball(Accent, 89.0, 91.0, 3.6),
    Ball(GOLD, 97.0, 84.0, 3.6),
];

const HOOD: &[Shape] = &[
    Solid(Shade, "M68 23C44 32 32 48 32 72l-2 33 12-5 11 6 11-6 11 6 11-6 12 5-2-33c0-20-8-32-22-39q-5-3-6-10z"),
    Line(Skin, 3.0, "M41 52q6-13 17-19"),
    Solid(Fixed("#101a1c"), "M64 44c16 0 26 12 26 24S78 87 64 87 38 80 38 68s10-24 26-24z"),
    Line(Belly, 2.2, "M56 91l4 2.5-4 2.5m9 0h7"),
];
