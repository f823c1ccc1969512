//! Scenarios and tests.

use super::cards;
use super::shapes::*;
use serde_json::Value;

#[rustfmt::skip]
pub(super) fn format() -> Key {
    ("format", whole(1, liza_rules::FORMAT.into()), "The version of the file format. Optional.", "La versión del formato del archivo. Es opcional.")
}

#[rustfmt::skip]
pub(super) fn scenario_file() -> Value {
    let side = table([
        ("name", string(), "Its name in reports. Default: A, B, C.", "Su nombre en los informes. Por defecto, A, B, C."),
        ("lineup", string(), "A ready-made side, by its id under `[lineup]`.", "Un bando ya hecho, por su id en `[lineup]`."),
        ("unit", some(cards::unit()), "Its units: a `[[side.unit]]` for each.", "Sus unidades: un `[[side.unit]]` por cada una."),
    ]);
    let mut sides = list(side);
    sides["minItems"] = 2.into();
    let own = vec![
        format(),
        ("rules", string(), "A built-in ruleset, or a folder relative to this file: `\"..\"` under `scenarios/`.", "Un reglamento incluido, o una carpeta relativa a este archivo: `\"..\"` dentro de `scenarios/`."),
        ("side", sides, "Two or more sides: a `[[side]]` for each.", "Dos o más bandos: un `[[side]]` por cada uno."),
    ];
    needing(&["rules", "side"], table([own, cards::naming(), settings(), cards::sections()].concat()))
}

pub(super) fn tests_file() -> Value {
    table([format(), tests()])
}

#[rustfmt::skip]
fn settings() -> Vec<Key> {
    vec![
        ("mode", string(), "One of the ruleset's modes. Default: the game's own.", "Uno de los modos del reglamento. Por defecto, el del juego."),
        ("options", each(plain(), "The value of this option.", "El valor de esta opción."), "Values for the switches that the ruleset declares under `[option]`.", "Valores para las opciones que el reglamento declara en `[option]`."),
        ("set", each(anything(), "The value at this path.", "El valor de esta ruta."), "Changes, as with `--set`: `\"ability.ember.power\" = 50`.", "Cambios, como con `--set`: `\"ability.ember.power\" = 50`."),
    ]
}

#[rustfmt::skip]
pub(super) fn tests() -> Key {
    let others = || each(defined("unit"), "A unit, which scripts name by this id.", "Una unidad, que los scripts nombran con este id.");
    let own = vec![
        ("name", string(), "A sentence that says what must be true.", "Una frase que diga lo que debe cumplirse."),
        ("source", defined("unit"), "The first unit of the first side, written as in a scenario.", "La primera unidad del primer bando, escrita como en un escenario."),
        ("target", defined("unit"), "The first unit of the second side.", "La primera unidad del segundo bando."),
        ("allies", others(), "More units on the side of `source`, by id.", "Más unidades en el bando de `source`, por id."),
        ("enemies", others(), "More units on the side of `target`, by id.", "Más unidades en el bando de `target`, por id."),
        ("seed", whole(0, u32::MAX.into()), "Picks the dice that `rolls` does not force. Default: 1.", "Elige los dados que `rolls` no fuerza. Por defecto, 1."),
        ("refused", string(), "Words of the message with which this fight must be refused.", "Palabras del mensaje con el que debe rechazarse este combate."),
        ("then", some(table(step())), "Further steps: a `[[test.then]]` for each.", "Más pasos: un `[[test.then]]` por cada uno."),
    ];
    let test = needing(&["name"], table([own, settings(), step()].concat()));
    ("test", some(test), "Small fights that `liza test` runs: a `[[test]]` for each.", "Combates pequeños que ejecuta `liza test`: un `[[test]]` por cada uno.")
}

#[rustfmt::skip]
fn step() -> Vec<Key> {
    let results = || some(either(number(), flag()));
    let (en, es) = ("One result for every such roll, or a list with one for each.", "Un resultado para todas esas tiradas, o una lista con uno para cada una.");
    vec![
        ("rolls", each(either(results(), each(results(), en, es)), en, es), "Forced results by the roll's name: `{ crit = false, target.block = true }`. One left unused fails the test.", "Resultados forzados, por nombre de tirada: `{ crit = false, target.block = true }`. Si sobra alguno, la prueba falla."),
        ("cast", some(string()), "Abilities for `source` to cast, each played out before the next.", "Habilidades que usa `source`; cada una se resuelve antes de la siguiente."),
        ("do", some(string()), "Scripts to run as `source`, after the casts.", "Scripts que se ejecutan como `source`, después de `cast`."),
        ("rounds", whole(1, 1_000_000), "Plays until this round is over.", "Juega hasta que termine esta ronda."),
        ("seconds", number(), "Plays until the clock reads this.", "Juega hasta que el reloj marque esto."),
        ("until", plain(), "Plays until this condition holds.", "Juega hasta que se cumpla esta condición."),
        ("fault", string(), "Words of the fault that this step must end in.", "Palabras del fallo con el que debe acabar este paso."),
        ("expect", some(plain()), "Conditions that must hold: `\"target.hp == 82\"`.", "Condiciones que deben cumplirse: `\"target.hp == 82\"`."),
    ]
}
