//! A game of any size, of which its scenario uses the last few things. `benches/loading.rs` times it.

const FRAME: &str = r#"
[game]
round = "round"
limit = 60

[enum]
element = ["fire", "ice", "wind"]

[pool]
hp = { default = 400, vital = true }
mana = 60

[stat]
atk = 20
def = 10
speed = 10
nature = "fire"

[clock]
round = { of = "field" }
turn = {}
beat = { of = "field", every = 1, do = "step(field, round)" }
act = { every = "10 / unit.speed", do = "step(unit, turn); unit.mana += 3; decide(unit); perform(unit)" }

[table.chart]
keys = ["element", "element"]
default = 1
rows = { fire.ice = 2, ice.wind = 2, wind.fire = 2 }

[hook]
hurt = "amount"

[tally]
damage = { pool = "hp", counts = "lost" }

[procedure.strike]
takes = "target: unit, power"
do = '''
let amount = power * source.atk / (source.atk + target.def) * chart[ability.element, target.nature]
raise hurt(target, amount)
target.hp -= floor(amount * uniform(spread, 0.85, 1))
'''

[defaults.ability]
clock = "turn"
values.element = "fire"

[ability.spell]
template = true
values = { power = 30, odds = 0.2 }
target = "u in enemies lowest u.hp"

[ability.great_spell]
template = true
like = "spell"
hits = [0, 0.3]
uses = 5

[ability.call]
summons = "pet"
cooldown = 9
cast = "summon(source)"

[preset.pet]
stats.hp = 30
"#;

/// The rules, with a status for every 4 abilities and a preset and an item for every 10; and the scenario's sides.
pub fn game(abilities: usize) -> (String, String) {
    // Counting down puts the same things last at every size.
    let each = |count: usize, write: &dyn Fn(usize) -> String| (0..count).rev().map(write).collect::<String>();
    let ability = |n: usize| {
        let (like, element, status) = (["spell", "great_spell"][n % 2], ["fire", "ice", "wind"][n % 3], n / 4);
        format!(
            "[ability.spell_{n}]\nlike = '{like}'\nname = {{ en = 'Bolt {n}', es = 'Saeta mágica {n}' }}\n\
             description = 'Strikes the weakest enemy, and may leave a curse on it.'\ntags = ['school_{}']\n\
             values = {{ power = {}, element = '{element}' }}\ncost.mana = {}\ncooldown = {}\nhit = '''\n\
             strike(target, power * if target.hp < target.max_hp / 2 {{ 1.5 }} else {{ 1 }})\n\
             if chance(effect, odds) {{ apply(target, curse_{status}) }}\n'''\n",
            n % 20,
            20 + n % 50,
            n % 9,
            n % 4
        )
    };
    let status = |n: usize| {
        format!(
            "[status.curse_{n}]\nname = 'Curse {n}'\nvalues.bite = {}\nclock = 'turn'\nduration = 3\npercent.def = -0.1\n\
             tick = 'bearer.hp -= bite'\nbefore.hurt = 'event.amount *= 1.1'\n",
            1 + n % 5
        )
    };
    let item = |n: usize| format!("[equipment.ring_{n}]\nname = 'Gold Ring {n}'\nadd.atk = {}\n", n % 7);
    // A designer's sheet gives names, not ids.
    let preset = |n: usize| {
        format!(
            "[preset.mage_{n}]\nstats = {{ atk = {}, Speed = 11, nature = 'Ice' }}\npolicy = 'random'\nequip = 'Gold Ring {n}'\n\
             abilities = ['call', 'spell_{n}0', 'Bolt {n}1', 'saeta magica {n}2']\n",
            20 + n % 9
        )
    };
    let presets = each(abilities / 10 - 1, &|n| preset(n + 1));
    let things = [each(abilities, &ability), each(abilities / 4, &status), each(abilities / 10, &item), presets];
    (
        FRAME.to_string() + &things.concat(),
        "[[side]]\nunit.preset = 'mage_1'\n[[side]]\nunit.preset = 'mage_2'\n".into(),
    )
}
