//! Abilities, statuses and presets, which both rules and scenarios may define.

use super::shapes::*;
use liza_rules::MAX_UNITS;
use serde_json::Value;

/// What is used in several places. Each comes before those that it refers to.
pub(super) fn definitions() -> Vec<(&'static str, Value)> {
    let thing = |keys| or_false(patchable([about(), inheriting(), keys].concat()));
    vec![
        ("ability", thing([card(true), ability()].concat())),
        ("status", thing([card(false), status()].concat())),
        ("preset", thing(sheet())),
        ("unit", unit()),
        ("text", or_false(text())),
    ]
}

#[rustfmt::skip]
pub(super) fn sections() -> Vec<Key> {
    vec![
        ("ability", by_id(defined("ability"), "An ability.", "Una habilidad."), "What units can do, by id: `[ability.fireball]`.", "Lo que pueden hacer las unidades, por id: `[ability.fireball]`."),
        ("status", by_id(defined("status"), "A status.", "Un estado."), "What scripts `apply` to a unit, by id. Statuses carry every modifier and trigger.", "Lo que los scripts aplican a una unidad con `apply`, por id. Los estados llevan todos los modificadores y disparadores."),
        ("equipment", by_id(defined("status"), "A piece of equipment.", "Una pieza de equipo."), "Statuses that a loadout puts on with `equip`: items, charms, perks.", "Estados que una unidad lleva puestos con `equip`: objetos, amuletos, ventajas."),
        ("preset", by_id(defined("preset"), "A ready-made unit.", "Una unidad ya hecha."), "Ready-made units, by id: `[preset.knight]`.", "Unidades ya hechas, por id: `[preset.knight]`."),
    ]
}

#[rustfmt::skip]
pub(super) fn naming() -> Vec<Key> {
    vec![
        ("name", defined("text"), "What people call it: a string, or `{ en = \"...\", es = \"...\" }`.", "Cómo lo llama la gente: un texto, o `{ en = \"...\", es = \"...\" }`."),
        ("description", defined("text"), "A sentence or two for cards and lists.", "Una o dos frases para fichas y listas."),
    ]
}

/// What every named thing has.
#[rustfmt::skip]
pub(super) fn about() -> Vec<Key> {
    [naming(), vec![
        ("assumed", some(text()), "What the author guessed: names of its keys, values or stats, or texts. Results list it.", "Lo que el autor ha supuesto: nombres de sus claves, valores o atributos, o textos. Sale en los resultados."),
        ("unmodelled", defined("text"), "The part of it that is not simulated. Results list it.", "La parte que no se simula. Sale en los resultados."),
    ]].concat()
}

#[rustfmt::skip]
fn inheriting() -> Vec<Key> {
    vec![
        ("like", some(string()), "Starts from these things of the same kind, without their names.", "Parte de estas cosas de la misma clase, sin sus nombres."),
        ("template", flag(), "Exists only for others to be `like`.", "Solo existe para que otras lo usen en `like`."),
    ]
}

#[rustfmt::skip]
pub(super) fn values() -> Key {
    let value = by_id(either(plain(), list(number())), "A number, a boolean, an id or a list of numbers.", "Un número, un booleano, un id o una lista de números.");
    ("values", value, "Named values, as in `{ power = 40 }`. Scripts read them by name, and `--set` changes them.", "Valores con nombre, como en `{ power = 40 }`. Los scripts los leen por su nombre y `--set` los cambia.")
}

#[rustfmt::skip]
pub(super) fn typed() -> Vec<Key> {
    vec![
        ("type", string(), "`number`, `bool`, `status`, `ability`, `tag` or an enum; for a variable, also `unit` or `cell`. By default, that of `default`.", "`number`, `bool`, `status`, `ability`, `tag` o una enumeración; en una variable, también `unit` o `cell`. Por defecto, el de `default`."),
        ("default", plain(), "Its value where nothing gives another.", "Su valor cuando nada le da otro."),
    ]
}

#[rustfmt::skip]
pub(super) fn variables(may_be_per_target: bool) -> Value {
    let per_target = ("per_target", flag(), "Kept for each unit apart, and read as `name[unit]`.", "Se guarda por separado para cada unidad y se lee como `nombre[unidad]`.");
    let keys = typed().into_iter().chain(may_be_per_target.then_some(per_target));
    by_id(either(plain(), patchable(keys)), "A variable: its first value, or `{ type, default }`.", "Una variable: su valor inicial, o `{ type, default }`.")
}

#[rustfmt::skip]
fn card(is_ability: bool) -> Vec<Key> {
    let summons = patchable([
        ("preset", string(), "The preset that is summoned.", "La plantilla que se invoca."),
        ("count", whole(1, MAX_UNITS as i64), "How many can be in the fight at once. Default: 1.", "Cuántas puede haber a la vez en el combate. Por defecto, 1."),
    ]);
    vec![
        values(),
        ("variables", variables(is_ability), "What its scripts remember, during one cast or while a status lasts.", "Lo que recuerdan sus scripts, durante un uso o mientras dura un estado."),
        ("tags", some(string()), "Tags, which scripts test with `is` and `has`.", "Etiquetas, que los scripts consultan con `is` y `has`."),
        ("slot", string(), "The group under `[slots]` that can hold it.", "El grupo de `[slots]` en el que cabe."),
        ("summons", either(string(), summons), "Keeps places for `summon(...)`: a preset, or `{ preset, count }`.", "Reserva sitios para `summon(...)`: una plantilla, o `{ preset, count }`."),
    ]
}

#[rustfmt::skip]
pub(super) fn aiming() -> Vec<Key> {
    let priorities = choice(&["most_targets", "shortest_walk", "best_target", "most_distance"]);
    vec![
        ("move", plain(), "Script: the steps that the caster of an ability with a `range` may walk first. Default: 0.", "Script: los pasos que puede dar antes quien usa una habilidad con `range`. Por defecto, 0."),
        ("prefer", some(priorities), "How to rank the places to stand and aim, most important first.", "Cómo ordenar los sitios donde ponerse y apuntar, de más a menos importante."),
    ]
}

#[rustfmt::skip]
pub(super) fn area() -> Value {
    patchable([
        ("radius", whole(0, 16), "Every cell within this distance.", "Todas las casillas hasta esta distancia."),
        ("block", pair(), "`[across, deep]`, both odd. Squares only.", "`[ancho, fondo]`, ambos impares. Solo en casillas cuadradas."),
        ("line", whole(1, 16), "So many cells straight ahead.", "Tantas casillas en línea recta."),
        ("cone", whole(1, 16), "So many widening rows ahead.", "Tantas filas hacia delante, cada vez más anchas."),
        ("cells", list(pair()), "Each cell as `[ahead, aside]`.", "Cada casilla como `[delante, al lado]`."),
        ("on", choice(&["target", "caster", "cell"]), "Where it lies. Default: `caster` for a line or a cone, else `target`.", "Dónde se coloca. Por defecto, `caster` en líneas y conos, y `target` en el resto."),
    ])
}

#[rustfmt::skip]
fn ability() -> Vec<Key> {
    let preview = patchable([about(), vec![
        ("gives", plain(), "Script of `target`: the figure.", "Script de `target`: la cifra."),
        ("percent", flag(), "Shown as a percentage.", "Se muestra como porcentaje."),
    ]].concat());
    [aiming(), vec![
        ("caster", choice(&["active", "bench", "fallen"]), "Where its user must be. Default: `active`, the only one that can have a `range`.", "Dónde debe estar quien la usa. Por defecto, `active`, el único que admite `range`."),
        ("if", plain(), "Script: the condition for being ready.", "Script: la condición para estar disponible."),
        ("cost", by_id(plain(), "Script: what it takes from this pool.", "Script: lo que gasta de esta reserva."), "What a cast pays, by pool: `{ mana = 30 }`.", "Lo que cuesta usarla, por reserva: `{ mana = 30 }`."),
        ("clock", string(), "The clock that its cooldowns are counted on. Default: `seconds`.", "El reloj en el que se cuentan sus recargas. Por defecto, `seconds`."),
        ("cooldown", plain(), "Script: the wait after a cast, on its `clock`. Default: 0.", "Script: la espera tras usarla, en su `clock`. Por defecto, 0."),
        ("first_cooldown", plain(), "Script: the wait at the start of the fight. Default: 0.", "Script: la espera al empezar el combate. Por defecto, 0."),
        ("uses", plain(), "Script: the most casts in one fight. Default: no limit.", "Script: el máximo de usos en un combate. Por defecto, sin límite."),
        ("target", string(), "A selector such as `u in enemies lowest u.hp`, or one unit such as `source`. Default: `enemies`.", "Un selector como `u in enemies lowest u.hp`, o una unidad como `source`. Por defecto, `enemies`."),
        ("range", plain(), "Script: how many cells away it can be aimed, on a board.", "Script: a cuántas casillas puede apuntar, en un tablero."),
        ("area", either(string(), area()), "The cells that `caught(u)` tests: an id under `[area]`, or a shape such as `{ radius = 1 }`.", "Las casillas que consulta `caught(u)`: un id de `[area]`, o una forma como `{ radius = 1 }`."),
        ("hits", list(number()), "Each hit's moment in seconds, in order: `[0, 0.3]`. Default: one, at 0.", "El momento de cada golpe en segundos, en orden: `[0, 0.3]`. Por defecto, uno en 0."),
        ("cast", string(), "Script of `target`, run once before the hits.", "Script de `target`, que se ejecuta una vez antes de los golpes."),
        ("hit", string(), "Script of `target`, run for each hit. It also has `hit.number` and `hit.last`.", "Script de `target`, que se ejecuta en cada golpe. Tiene además `hit.number` y `hit.last`."),
        ("finish", string(), "Script of `target`, run after the last hit.", "Script de `target`, que se ejecuta tras el último golpe."),
        ("preview", by_id(either(plain(), preview), "A script of `target`, or `{ name, percent, gives }`.", "Un script de `target`, o `{ name, percent, gives }`."), "Figures to show a player who is choosing, such as the chance to hit.", "Cifras que ve quien está eligiendo, como la probabilidad de acertar."),
    ]].concat()
}

#[rustfmt::skip]
fn status() -> Vec<Key> {
    let modifiers = || by_id(plain(), "Formula: the amount for this stat. Write `* stacks` for it to stack.", "Fórmula: la cantidad para este atributo. Escribe `* stacks` para que se acumule.");
    vec![
        ("duration", plain(), "Script: how long it lasts, on its `clock`. Default: for ever.", "Script: cuánto dura, en su `clock`. Por defecto, para siempre."),
        ("clock", string(), "The clock of its duration and ticks. Default: `seconds`.", "El reloj de su duración y de su `tick`. Por defecto, `seconds`."),
        ("clock_of", choice(&["bearer", "source"]), "Whose counter it follows. Default: `bearer`.", "De quién es el contador que sigue. Por defecto, `bearer`."),
        ("stacking", choice(&["refresh", "extend", "stack", "keep", "separate"]), "What applying it again does. Default: `stack` with `max_stacks`, else `refresh`.", "Qué pasa al volver a aplicarlo. Por defecto, `stack` si hay `max_stacks` y `refresh` si no."),
        ("max_stacks", plain(), "Script: the most stacks.", "Script: el máximo de acumulaciones."),
        ("copies", whole(1, 16), "The most `separate` copies on a unit (default 4), or cells with a `ground` status (16).", "El máximo de copias `separate` en una unidad (4 por defecto), o de casillas con un estado `ground` (16)."),
        ("add", modifiers(), "Added to the bearer's stats: `add.atk = 5`.", "Se suma a los atributos del portador: `add.atk = 5`."),
        ("percent", modifiers(), "Shares that add up and then scale a stat: `percent.atk = 0.2` is +20%.", "Fracciones que se suman y luego escalan un atributo: `percent.atk = 0.2` es +20 %."),
        ("multiply", modifiers(), "Factors on a stat, each on its own: `multiply.speed = 0.5`.", "Factores de un atributo, cada uno por separado: `multiply.speed = 0.5`."),
        ("before", triggers(), "Triggers by hook, which run at once and may change the event's values.", "Disparadores por gancho, que actúan en el acto y pueden cambiar los valores del suceso."),
        ("on", triggers(), "Triggers by hook, which are queued as reactions: `on.death = \"...\"`.", "Disparadores por gancho, que se encolan como reacciones: `on.death = \"...\"`."),
        ("applied", string(), "Script, run each time it is put on.", "Script que se ejecuta cada vez que se aplica."),
        ("tick", string(), "Script, run at each step of its counter, or every `period` fills of its meter.", "Script que se ejecuta en cada paso de su contador, o cada `period` llenados de su medidor."),
        ("period", plain(), "Script: the fills of its meter between two ticks. Default: 1.", "Script: los llenados de su medidor entre un `tick` y otro. Por defecto, 1."),
        ("expired", string(), "Script, run when its time runs out.", "Script que se ejecuta cuando se agota su tiempo."),
        ("removed", string(), "Script, run when it ends for any reason.", "Script que se ejecuta cuando termina, por el motivo que sea."),
        ("shield", string(), "The variable that holds what it can still absorb, which the scene draws.", "La variable con lo que aún puede absorber, que se dibuja en la escena."),
        ("ground", flag(), "Stays on a cell instead of a unit.", "Se queda en una casilla y no en una unidad."),
        ("quiet", flag(), "Left out of replays and uptimes.", "No sale en las repeticiones ni en los tiempos activos."),
    ]
}

#[rustfmt::skip]
fn triggers() -> Value {
    let trigger = patchable([
        ("do", string(), "Its script, which reads `event.<value>`, `event.unit`, `event.source` and `event.ability`.", "Su script, que lee `event.<valor>`, `event.unit`, `event.source` y `event.ability`."),
        ("of", choice(&["bearer", "allies", "enemies", "anyone"]), "Whose events it hears. Default: `bearer`.", "De quién son los sucesos que oye. Por defecto, `bearer`."),
        ("if", plain(), "Script: a condition, which may roll.", "Script: una condición, que puede tirar dados."),
        ("every", plain(), "Script: fires once in so many events.", "Script: salta una vez cada tantos sucesos."),
        ("limit", plain(), "Script: fires at most so many times.", "Script: salta como mucho tantas veces."),
        ("chains", flag(), "May fire inside a chain that it began.", "Puede saltar dentro de una cadena que él mismo empezó."),
        ("posthumous", flag(), "May fire after its bearer has fallen.", "Puede saltar después de que caiga su portador."),
    ]);
    by_id(some(either(string(), trigger)), "A trigger of this hook: a script, a table with `do`, or a list of them.", "Un disparador de este gancho: un script, una tabla con `do` o una lista de ellos.")
}

#[rustfmt::skip]
fn sheet() -> Vec<Key> {
    let mut slot = table([("id", string(), "What the slot holds.", "Lo que ocupa el hueco.")]);
    slot["additionalProperties"] = each(plain(), "The slot's own value, such as a rank.", "Un valor propio del hueco, como un rango.")["additionalProperties"].take();
    let slots = || some(either(string(), slot.clone()));
    vec![
        ("stats", each(plain(), "The base of this stat, or the maximum of this pool.", "La base de este atributo, o el máximo de esta reserva."), "Its base stats: `{ hp = 80, atk = 14 }`. A percentage is written as a share: 0.25.", "Sus atributos base: `{ hp = 80, atk = 14 }`. Un porcentaje se escribe como fracción: 0.25."),
        ("abilities", slots(), "Its abilities in order: ids, or `{ id = \"fireball\", rank = 3 }`.", "Sus habilidades, en orden: ids, o `{ id = \"fireball\", rank = 3 }`."),
        ("equip", slots(), "Its equipment: ids, or `{ id = \"sword\", rank = 3 }`.", "Su equipo: ids, o `{ id = \"sword\", rank = 3 }`."),
        ("tags", some(string()), "Tags, which scripts test with `unit.is(tag)`.", "Etiquetas, que los scripts consultan con `unit.is(etiqueta)`."),
        ("policy", string(), "How it chooses: `first`, `random`, `pass` or an id under `[policy]`.", "Cómo elige: `first`, `random`, `pass` o un id de `[policy]`."),
    ]
}

#[rustfmt::skip]
pub(super) fn unit() -> Value {
    table([member(), vec![
        ("id", string(), "What `--set unit.<id>...` and reports call it. Default: its preset's.", "Cómo se la nombra en `--set unit.<id>...` y en los informes. Por defecto, el de su plantilla."),
        ("bench", flag(), "Starts out of the fight, until a script has it `enter`.", "Empieza fuera del combate, hasta que un script la haga entrar con `enter`."),
        ("wave", whole(1, MAX_UNITS as i64), "Its wave, from 1. It enters once its side's wave before has fallen.", "Su oleada, desde 1. Entra cuando cae la oleada anterior de su bando."),
    ]].concat())
}

/// What a unit may have in a lineup too.
#[rustfmt::skip]
pub(super) fn member() -> Vec<Key> {
    [sheet(), vec![
        ("name", defined("text"), "Its name in reports and replays.", "Su nombre en informes y repeticiones."),
        ("preset", string(), "The preset that it starts from. Its `stats` override the preset's one by one, and other keys as a whole.", "La plantilla de la que parte. Sus `stats` sustituyen a los de la plantilla uno a uno; las demás claves, enteras."),
        ("at", pair(), "Its cell on a board: `[x, y]`, from `[0, 0]` at the top left.", "Su casilla en un tablero: `[x, y]`, desde `[0, 0]` arriba a la izquierda."),
    ]].concat()
}
