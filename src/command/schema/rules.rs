//! The sections of a ruleset.

use super::cards::{self, about};
use super::fights;
use super::shapes::*;
use liza_rules::Concern;
use serde_json::Value;

#[rustfmt::skip]
pub(super) fn file() -> Value {
    let mode = patchable([about(), sections()].concat());
    let own = vec![
        fights::format(),
        ("extends", string(), "Makes this a patch on a built-in ruleset, or on a folder relative to this one.", "Convierte esto en un parche de un reglamento incluido, o de una carpeta relativa a esta."),
        ("scenarios", flag(), "Beside `extends`: `false` leaves out the inherited scenarios.", "Junto a `extends`: con `false` no se heredan los escenarios."),
        ("mode", by_id(mode, "A mode: a name, and any sections to lay over the rest.", "Un modo: un nombre y las secciones que se superponen al resto."), "Variants of the game that a scenario chooses with `mode`.", "Variantes del juego, que un escenario elige con `mode`."),
        ("spreadsheet", some(spreadsheet()), "Sheets whose rows are presets, abilities or other things: a `[[spreadsheet]]` for each.", "Hojas cuyas filas son plantillas, habilidades u otras cosas: un `[[spreadsheet]]` por cada una."),
        fights::tests(),
    ];
    patchable([own, sections()].concat())
}

#[rustfmt::skip]
fn spreadsheet() -> Value {
    let column = patchable([
        ("key", string(), "The header to read it as. Default: its own.", "El encabezado con el que se lee. Por defecto, el suyo."),
        ("out_of", whole(1, 1_000_000), "What its plain numbers are divided by: 100 reads 15 as 15%.", "Entre cuánto se dividen sus números: con 100, 15 se lee como 15 %."),
    ]);
    let columns = each(or_false(either(string(), column)), "What this column is read as, `{ key, out_of }`, or `false` to leave it out.", "Cómo se lee esta columna, `{ key, out_of }`, o `false` para omitirla.");
    needing(&["file"], patchable([
        ("file", string(), "A .xlsx or .csv file inside this folder.", "Un archivo .xlsx o .csv dentro de esta carpeta."),
        ("sheet", string(), "The one sheet of the workbook to read.", "La única hoja del libro que se lee."),
        ("holds", string(), "What its rows are, such as `presets`, `abilities` or `table.<id>`. Default: what the sheet's name says.", "Qué son sus filas, como `presets`, `abilities` o `table.<id>`. Por defecto, lo que diga el nombre de la hoja."),
        ("decimal", choice(&[".", ","]), "Its decimal mark, for numbers such as 1,500.", "Su signo decimal, para números como 1.500."),
        ("columns", columns, "How to read its columns, by header.", "Cómo leer sus columnas, por encabezado."),
    ]))
}

/// A section of things by id, where one description serves for the section and for each thing.
fn section(name: &'static str, thing: Value, en: &'static str, es: &'static str) -> Key {
    (name, by_id(thing, en, es), en, es)
}

fn named(keys: impl IntoIterator<Item = Key>) -> Value {
    patchable(about().into_iter().chain(keys))
}

#[rustfmt::skip]
fn sections() -> Vec<Key> {
    let setting = |more: Vec<Key>| either(plain(), named([cards::typed(), bounds(), more].concat()));
    let members = either(some(string()), by_id(defined("text"), "A member's name.", "El nombre de un miembro."));
    let takes = || ("takes", string(), "Its parameters: `\"target: unit, amount, magic = false\"`. One with no type or default is a number.", "Sus parámetros: `\"target: unit, amount, magic = false\"`. El que no lleva tipo ni valor es un número.");
    let routine = |body: Key| patchable([
        takes(),
        body,
        ("description", defined("text"), "What it is for.", "Para qué sirve."),
        ("quiet", flag(), "Keeps its arguments and `let`s out of `replay --explain`.", "Sus argumentos y sus `let` no salen en `replay --explain`."),
    ]);
    let defaults = patchable([
        ("ability", defined("ability"), "Lies under every ability.", "La base de todas las habilidades."),
        ("status", defined("status"), "Lies under every status.", "La base de todos los estados."),
        ("equipment", defined("status"), "Lies under every piece of equipment.", "La base de todas las piezas de equipo."),
        ("preset", defined("preset"), "Lies under every preset.", "La base de todas las plantillas."),
    ]);
    let of = ("of", choice(&["field", "unit"]), "`unit` checks it with each unit as `source`. Default: once, for the `field`.", "Con `unit` se comprueba con cada unidad como `source`. Por defecto, una vez, para `field`.");
    let word = patchable([cards::naming(), vec![("percent", flag(), "Its numbers are shares, shown as percentages.", "Sus números son fracciones, que se muestran como porcentajes.")]].concat());
    let mut word = either(string(), word);
    word["properties"] = either(word["properties"].take(), text()["properties"].take());
    [cards::sections(), vec![
        ("game", game(), "What frames every fight: the round, the limit and the scripts for its start and end.", "Lo que enmarca cada combate: la ronda, el límite y los scripts de su principio y su final."),
        section("stat", setting(stat()), "A stat, which statuses modify and scripts read as `unit.atk`: its default alone, or a table.", "Un atributo, que los estados modifican y los scripts leen como `unit.atk`: su valor por defecto, o una tabla."),
        section("pool", setting([stat(), pool()].concat()), "A pool: an amount that scripts change, as `unit.hp`, with a stat for its maximum, `unit.max_hp`.", "Una reserva: una cantidad que los scripts cambian, como `unit.hp`, con un atributo para su máximo, `unit.max_hp`."),
        ("variable", cards::variables(true), "Variables that every unit has, the field included: `unit.combo`, `field.weather`.", "Variables que tienen todas las unidades, y también el campo: `unit.combo`, `field.weather`."),
        section("clock", clock(), "A clock: a counter that `step` moves or, with `every`, a meter that fills with time.", "Un reloj: un contador que avanza con `step` o, si lleva `every`, un medidor que se llena con el tiempo."),
        section("enum", members, "An enum: a list of ids, or a table from id to name.", "Una enumeración: una lista de ids, o una tabla de id a nombre."),
        section("option", setting(Vec::new()), "A switch for scenarios, read as `option.<id>`: its default alone, or a table.", "Una opción para los escenarios, que se lee como `option.<id>`: su valor por defecto, o una tabla."),
        section("rule", named([cards::values()]), "A group of named values, read as `<id>.<value>`.", "Un grupo de valores con nombre, que se leen como `<id>.<valor>`."),
        section("table", look_up(), "A look-up table, read as `chart[a, b]` or `ranks[r].column`.", "Una tabla de consulta, que se lee como `tabla[a, b]` o `rangos[r].columna`."),
        section("function", routine(("gives", plain(), "Script: its value. It only reads.", "Script: su valor. Solo puede leer.")), "A function, which scripts and `liza eval` can call.", "Una función, que pueden llamar los scripts y `liza eval`."),
        section("procedure", routine(("do", plain(), "Its script, which may roll, act and give a value.", "Su script, que puede tirar dados, actuar y dar un valor.")), "A procedure, such as the game's own `strike` or `heal`.", "Un procedimiento, como el `strike` o el `heal` propios del juego."),
        section("hook", either(string(), patchable([takes()])), "A hook, which scripts `raise` and triggers hear: its values after the unit, as in `\"amount, magic: bool\"`, or `{}`.", "Un gancho, que los scripts lanzan con `raise` y los disparadores oyen: sus valores tras la unidad, como en `\"amount, magic: bool\"`, o `{}`."),
        ("defaults", defaults, "What every thing of a kind starts from. Its `values` are shared: any script reads them, as in `ability.power`.", "De lo que parten todas las cosas de una clase. Sus `values` son comunes: cualquier script los lee, como en `ability.power`."),
        section("slots", slots(), "A group of slots in a loadout.", "Un grupo de huecos de una configuración."),
        section("lineup", lineup(), "A ready-made side that enters in waves, such as a dungeon.", "Un bando ya hecho que entra por oleadas, como una mazmorra."),
        section("require", patchable([requirement(), vec![of]].concat()), "A condition for a scenario to be legal.", "Una condición para que un escenario sea válido."),
        section("policy", policy(), "A way for a unit to choose among its ready abilities.", "Una manera de elegir entre las habilidades disponibles de una unidad."),
        section("tally", tally(), "A sum that reports give for each unit, ability and status.", "Una suma que los informes dan por unidad, habilidad y estado."),
        section("ending", named([]), "A way for a fight to end, for `win` and `draw`. `knockout` and `limit` are built in.", "Una forma de acabar un combate, para `win` y `draw`. `knockout` y `limit` ya vienen incluidas."),
        ("board", board(), "Puts the fights on a board.", "Sitúa los combates en un tablero."),
        section("area", cards::area(), "An area of cells: exactly one of `radius`, `block`, `line`, `cone` and `cells`.", "Un área de casillas: solo una de `radius`, `block`, `line`, `cone` y `cells`."),
        ("word", each(or_false(word), "A text, or `{ name, description, percent }`.", "Un texto, o `{ name, description, percent }`."), "The glossary: what players call values, tags, rolls and the `let`s that explain a hit.", "El glosario: cómo llaman los jugadores a los valores, las etiquetas, las tiradas y los `let` que explican un golpe."),
        ("meant", meant(), "The warnings of `liza check` that are meant: `unread.stat.level = true`, or `unread = true` for all of a kind.", "Los avisos de `liza check` que son intencionados: `unread.stat.level = true`, o `unread = true` para todos los de una clase."),
    ]].concat()
}

#[rustfmt::skip]
fn game() -> Value {
    named([
        ("round", string(), "The field's counter that measures a fight's length. Every game needs one.", "El contador del campo que mide lo que dura un combate. Todo juego necesita uno."),
        ("limit", plain(), "Script: the last round. Default: none.", "Script: la última ronda. Por defecto, no hay."),
        ("timeline", choice(&["turn", "real"]), "`turn`, the default: hits land within one instant. `real`: they wait on the clock.", "`turn`, por defecto: los golpes caen en un mismo instante. `real`: esperan al reloj."),
        ("between_waves", plain(), "Script: the seconds from the fall of one wave to the entry of the next.", "Script: los segundos entre la caída de una oleada y la entrada de la siguiente."),
        ("ties", choice(&["lot", "listed"]), "Who goes first in a tie: by `lot`, the default, or as `listed` in the scenario.", "Quién va primero en un empate: por sorteo (`lot`, por defecto) o en el orden del escenario (`listed`)."),
        ("policy", string(), "The policy of units that name none. Default: `first`.", "La táctica de las unidades que no indican ninguna. Por defecto, `first`."),
        ("abilities", some(string()), "Abilities that every unit has, after its own.", "Habilidades que tienen todas las unidades, después de las suyas."),
        ("tags", some(string()), "Tags that scripts name but nothing carries yet.", "Etiquetas que los scripts nombran pero que aún nada lleva."),
        ("mode", string(), "The default mode. Default: the first.", "El modo por defecto. Si falta, el primero."),
        ("setup", string(), "Script, run before time starts, while full pools still grow with their maximum.", "Script que se ejecuta antes de que corra el tiempo, cuando las reservas llenas aún crecen con su máximo."),
        ("start", string(), "Script, run at time 0 after the `start` hook.", "Script que se ejecuta en el instante 0, tras el gancho `start`."),
        ("knockout", string(), "Script, run after deaths. If it ends nothing, the last side standing wins.", "Script que se ejecuta tras las caídas. Si no acaba el combate, gana el último bando en pie."),
        ("at_limit", string(), "Script, run at the limit. If it names no winner, the fight is a draw.", "Script que se ejecuta al llegar al límite. Si no nombra ganador, hay empate."),
        ("end", string(), "Script, run once there is an outcome.", "Script que se ejecuta cuando ya hay un resultado."),
    ])
}

#[rustfmt::skip]
fn bounds() -> Vec<Key> {
    vec![
        ("min", number(), "The least that a scenario may give. Default: 0; `false` allows negatives.", "Lo mínimo que puede poner un escenario. Por defecto, 0; `false` admite negativos."),
        ("max", number(), "The most that a scenario may give.", "Lo máximo que puede poner un escenario."),
        ("whole", flag(), "Takes only whole numbers.", "Solo admite números enteros."),
        ("percent", flag(), "Shown as a percentage, but written as a share: 0.52 is 52%.", "Se muestra como porcentaje, pero se escribe como fracción: 0.52 es el 52 %."),
    ]
}

#[rustfmt::skip]
fn stat() -> Vec<Key> {
    vec![
        ("formula", plain(), "Script of `unit`'s other stats, in place of a base.", "Script con otros atributos de `unit`, en lugar de una base."),
        ("finish", plain(), "Script of `unit` and `value`, after the modifiers: a cap or a rounding.", "Script de `unit` y `value`, tras los modificadores: un tope o un redondeo."),
        ("hidden", flag(), "Left off sheets and lists.", "No sale en fichas ni listas."),
    ]
}

#[rustfmt::skip]
fn pool() -> Vec<Key> {
    vec![
        ("vital", flag(), "A unit falls when this reaches 0.", "Una unidad cae cuando esto llega a 0."),
        ("start", plain(), "Script of `unit`: the amount that it starts with. Default: full.", "Script de `unit`: la cantidad con la que empieza. Por defecto, llena."),
    ]
}

#[rustfmt::skip]
fn clock() -> Value {
    named([
        ("of", choice(&["unit", "field"]), "Each `unit` has its own, by default; or there is one, the `field`'s.", "Por defecto cada unidad tiene el suyo (`unit`); con `field` hay uno solo."),
        ("every", plain(), "Formula of `unit`'s stats: the seconds that it takes to fill. Makes it a meter.", "Fórmula con atributos de `unit`: los segundos que tarda en llenarse. Lo convierte en medidor."),
        ("while", plain(), "Formula: whether the meter runs.", "Fórmula: si el medidor avanza."),
        ("do", string(), "Script of `unit`, run at each fill: `\"decide(unit); perform(unit)\"`.", "Script de `unit` que se ejecuta cada vez que se llena: `\"decide(unit); perform(unit)\"`."),
        ("quiet", flag(), "Replays leave out its fills, and the scene draws no bar for it.", "Las repeticiones omiten sus llenados y la escena no dibuja su barra."),
    ])
}

#[rustfmt::skip]
fn look_up() -> Value {
    let rows = either(list(anything()), each(anything(), "The entry for this key, or its row.", "La entrada de esta clave, o su fila."));
    named([
        ("keys", some(string()), "The types of its one or two keys. Default: one number.", "Los tipos de sus claves, que son una o dos. Por defecto, un número."),
        ("columns", some(string()), "Names for the items of each row, in place of a second key.", "Nombres para los elementos de cada fila, en lugar de una segunda clave."),
        ("type", string(), "The type of its entries. Default: `number`.", "El tipo de sus entradas. Por defecto, `number`."),
        ("rows", rows, "A table by key; or a list, for keys 1, 2, 3 or an enum's members in order. Nested for two keys.", "Una tabla por clave; o una lista, para las claves 1, 2, 3 o los miembros de una enumeración. Con dos claves va anidada."),
        ("stepped", flag(), "A number between two keys takes the lower one's entry.", "Un número entre dos claves toma la entrada de la menor."),
        ("default", plain(), "For a missing entry, which is otherwise a fault.", "Para una entrada que falte; sin esto, sería un fallo."),
    ])
}

#[rustfmt::skip]
fn lineup() -> Value {
    let member = either(string(), table(cards::member()));
    named([
        ("waves", either(member.clone(), list(some(member))), "Its waves in order, each a list of presets or of units.", "Sus oleadas en orden; cada una es una lista de plantillas o de unidades."),
        ("stats", each(plain(), "The base of this stat.", "La base de este atributo."), "Stats for all of its units, such as their level.", "Atributos para todas sus unidades, como su nivel."),
    ])
}

#[rustfmt::skip]
fn requirement() -> Vec<Key> {
    vec![
        ("if", plain(), "Script: what must hold.", "Script: lo que debe cumplirse."),
        ("reason", defined("text"), "What the refusal says when it does not.", "Lo que dice el rechazo cuando no se cumple."),
    ]
}

#[rustfmt::skip]
fn slots() -> Value {
    named([
        ("holds", choice(&["abilities", "equipment"]), "What goes in these slots.", "Lo que va en estos huecos."),
        ("count", whole(0, 64), "How many slots a unit has.", "Cuántos huecos tiene una unidad."),
        ("fixed", flag(), "Not a player's choice, so `optimize` leaves it.", "No lo elige el jugador, así que `optimize` no lo toca."),
        ("values", some(string()), "The shared values that each slot may set, such as `rank`.", "Los valores comunes que puede fijar cada hueco, como `rank`."),
        ("legal", some(table(requirement())), "Conditions on `item`, with its holder as `source`.", "Condiciones sobre `item`, con su dueño como `source`."),
    ])
}

#[rustfmt::skip]
fn policy() -> Value {
    named([
        ("prefer", some(plain()), "Conditions on `ability`, tried in turn: `[\"ability == mend and source.hp < 30\"]`.", "Condiciones sobre `ability`, que se prueban en orden: `[\"ability == mend and source.hp < 30\"]`."),
        ("highest", plain(), "Script of `ability`: a score. The highest is chosen in place of the first.", "Script de `ability`: una puntuación. Se elige la más alta en lugar de la primera."),
        ("otherwise", choice(&["first", "random", "pass"]), "What it does when none holds. Default: `first`.", "Qué hace si no se cumple ninguna. Por defecto, `first`."),
    ])
}

#[rustfmt::skip]
fn tally() -> Value {
    named([
        ("pool", string(), "The engine keeps it from this pool. Without one, scripts call `tally`.", "El motor lo lleva a partir de esta reserva. Sin ella, los scripts llaman a `tally`."),
        ("counts", choice(&["lost", "gained", "excess_lost", "excess_gained"]), "With `pool`: which changes. The excess is what did not fit, such as overkill.", "Con `pool`: qué cambios cuenta. El exceso es lo que no cupo, como el daño sobrante."),
        ("credit", choice(&["source", "target"]), "With `pool`: whom it counts for. Default: `source`.", "Con `pool`: a quién se le cuenta. Por defecto, `source`."),
        ("per", string(), "Reported as a ratio to this other tally.", "Se muestra como proporción de este otro recuento."),
        ("percent", flag(), "Reported as a percentage.", "Se muestra como porcentaje."),
        ("share", flag(), "Reported as a share of its side's total.", "Se muestra como parte del total de su bando."),
        ("color", string(), "The colour in which the scene draws a blow that counted it: `\"#ff8800\"`.", "El color con el que la escena dibuja un golpe que lo contó: `\"#ff8800\"`."),
        ("mark", defined("text"), "The word that a replay puts on a blow that counted it. Default: its name.", "La palabra que pone una repetición en un golpe que lo contó. Por defecto, su nombre."),
        ("strong", flag(), "The scene draws such a blow larger.", "La escena dibuja más grande un golpe así."),
        ("quiet", flag(), "Left out of replays.", "No sale en las repeticiones."),
    ])
}

#[rustfmt::skip]
fn board() -> Value {
    let zone = table([
        ("x", pair(), "Its first and last column. Default: all.", "Su primera y su última columna. Por defecto, todas."),
        ("y", pair(), "Its first and last row. Default: all.", "Su primera y su última fila. Por defecto, todas."),
    ]);
    patchable([cards::aiming(), vec![
        ("shape", choice(&["square", "hex"]), "`square` has four-way steps, and `hex` six-way.", "En `square` se anda en cuatro direcciones y en `hex`, en seis."),
        ("size", pair(), "`[columns, rows]`, up to 32 each.", "`[columnas, filas]`, hasta 32 de cada."),
        ("zones", some(zone), "Where each side starts, in order. Default: the top half and the bottom half.", "Dónde empieza cada bando, en orden. Por defecto, la mitad de arriba y la de abajo."),
        ("fallen_block", flag(), "A fallen unit still takes up its cell.", "Una unidad caída sigue ocupando su casilla."),
    ]].concat())
}

#[rustfmt::skip]
fn meant() -> Value {
    let subjects = || either(flag(), each(anything(), "`true` if it is meant, for all under this path.", "`true` si es intencionado, en todo lo que cuelga de esta ruta."));
    table(Concern::ALL.map(|concern| {
        let (en, es) = match concern {
            Concern::NeverCast => ("Abilities that are never cast: `never_cast.ability.flee = true`.", "Habilidades que nunca se usan: `never_cast.ability.flee = true`."),
            Concern::NeverApplied => ("Statuses that nothing applies: `never_applied.status.doom = true`.", "Estados que nada aplica: `never_applied.status.doom = true`."),
            Concern::NeverFires => ("Triggers that never fire: `never_fires.equipment.ward.hurt = true`.", "Disparadores que nunca saltan: `never_fires.equipment.ward.hurt = true`."),
            Concern::Unread => ("Stats, options and values that no script reads: `unread.rule.shop = true`.", "Atributos, opciones y valores que ningún script lee: `unread.rule.shop = true`."),
            Concern::Chance => ("Rolls whose chance leaves 0 to 1: `chance.crit = true`.", "Tiradas cuya probabilidad se sale de 0 a 1: `chance.crit = true`."),
            Concern::Percent => ("Modifiers under `percent` that are very large: `percent.status.giant = true`.", "Modificadores de `percent` muy grandes: `percent.status.giant = true`."),
            Concern::Untranslated => ("Texts in one language: `untranslated.preset = true`.", "Textos en un solo idioma: `untranslated.preset = true`."),
            Concern::AtLimit => ("Scenarios that mostly end at the limit: `at_limit.siege = true`.", "Escenarios que casi siempre acaban en el límite: `at_limit.siege = true`."),
            Concern::Fault => ("Scenarios with fights that fault: `fault.stress = true`.", "Escenarios con combates que fallan: `fault.stress = true`."),
        };
        (concern.id(), subjects(), en, es)
    }))
}
