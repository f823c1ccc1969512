//! Writes random games that use every concept, in ways that nobody would think of.

mod grammar;
mod scripts;

use fastrand::Rng;
use scripts::Scope;

const STATUSES: usize = 4;
const EQUIPMENT: usize = 3;
const ABILITIES: usize = 4;

/// Gives the rules and the scenario's sides. One game in three takes no care to avoid faults.
pub fn game(seed: u64) -> (String, String) {
    let mut author =
        Author { rng: Rng::with_seed(seed), scope: Scope::default(), names: 0, is_reckless: seed % 3 == 2 };
    (author.rules(), author.sides())
}

struct Author {
    rng: Rng,
    scope: Scope,
    names: usize,
    is_reckless: bool,
}

impl Author {
    /// A script under the key, some of the time.
    fn maybe(&mut self, one_in: u8, key: &str, scope: &Scope) -> String {
        let template = if self.rng.u8(..one_in) == 0 { format!("{key} = '''\n$B\n'''\n") } else { String::new() };
        self.within(scope.clone(), &template)
    }

    fn trigger(&mut self, hook: &str) -> String {
        let when = self.fill("«before|on|on»");
        let values = match (hook, when.as_str()) {
            ("hurt", "before") => "n=event.amount",
            ("hurt", _) => "n:event.amount",
            ("cast" | "finish", _) => "u:event.target a:event.ability",
            ("moved", _) => "c:event.from t:event.walked",
            _ => "",
        };
        let names = format!("u:bearer u:event.unit u:event.source s:this n=power n:stacks {values}");
        let key = format!("{when}.{hook}");
        let keys = format!(
            "{key}.of = '«bearer|bearer|allies|enemies|anyone»'\n«|{key}.if = '$t'\n»\
             {key}.«chains = false|chains = true\n{key}.limit = 5|every = 2|limit = 2|posthumous = true»\n"
        );
        let scope = Scope { may_call: when == "on", is_status: true, ..Scope::action(&names) };
        self.within(scope.clone(), &keys) + &self.maybe(1, &format!("{key}.do"), &scope)
    }

    fn effects(&mut self) -> String {
        let mut text = self.within(
            Scope::reading("n:power n:stacks n:depth n:bearer.weight"),
            "variables = { power = 1 }\n«|||shield = 'power'\n»«|add.atk = 'power * stacks'\n|percent.speed = 0.25\n\
             |multiply.hp = 1.5\n|add.speed = 'min(bearer.atk, 9) * 0 + 1'\n|«add|percent|multiply».atk = '$f'\n\
             |add.mana = 'clamp($f, -9, 9)'\n»",
        );
        for hook in ["hurt", "ping", "cast", "finish", "death", "start", "moved"] {
            if self.rng.u8(..7) == 0 {
                text += &self.trigger(hook);
            }
        }
        let scope = Self::own_script();
        text + &self.maybe(5, "applied", &scope) + &self.maybe(6, "removed", &scope) + &self.maybe(4, "tick", &scope)
    }

    fn own_script() -> Scope {
        Scope { may_call: false, is_status: true, ..Scope::action("u:bearer s:this n=power n:stacks n:depth") }
    }

    fn status(&mut self, number: usize) -> String {
        let clock = self.fill("«'seconds'|'act'|'turn'|'round'|'turn'\nclock_of = 'source'»");
        let mut text = self.fill(&format!(
            "[status.s{number}]\nclock = {clock}\ntags = «'bad'|'bad'|'quick'|[]»\nvalues.depth = «1|2|0.1»\n\
             stacking = «'refresh'|'extend'|'keep'|'stack'|'stack'\nmax_stacks = 3|'separate'\ncopies = 2»\n"
        ));
        text += &self.effects();
        if text.contains("\ntick =") && ["'seconds'", "'act'"].contains(&clock.as_str()) {
            text += &self.fill("«|period = 0.7\n»");
        }
        if self.rng.u8(..4) > 0 {
            text += &self.within(Scope::reading("u:bearer n:depth"), "duration = «1|2|3|'abs($m) / 3 + 0.5'»\n");
            text += &self.maybe(4, "expired", &Self::own_script());
        }
        text
    }

    fn ability(&mut self, number: usize) -> String {
        let choosing = Scope { may_roll: true, ..Scope::reading("n:rank") };
        let target = self.within(choosing, "«enemies|enemies|$Z|$Z|$Z|source»");
        let mut text = format!("[ability.a{number}]\ntarget = '{target}'\n");
        text += &self.within(
            Scope::reading("n:rank e:element"),
            "variables = { so_far = 0, marks = { default = 0, per_target = true } }\n\
             tags = «'quick'|[]»\nvalues.element = '«fire|ice|wind»'\n«|||if = 'source.mana > 8 or $t'\n»\
             «|cost.mana = «5|'abs($m)'»\n|uses = 3\n|«|first_»cooldown = «2|2|'abs($m)'»\n«|clock = 'turn'\n|clock = 'act'\n»»",
        );
        if !target.contains("weighted") {
            text += &self.fill(
                "««||caster = '«bench|fallen»'\n»|range = 2\nmove = 2\n|area = '$w'\n|range = 3\nmove = 1\narea = '$w'\n\
                 «|prefer = ['most_distance']\n|prefer = ['best_target', 'shortest_walk']\n»»",
            );
        }
        let names = "u:target u:target u:caster n=so_far n=marks[target] n:rank e:element";
        text += &(self.maybe(3, "cast", &Scope::action(names)) + &self.maybe(4, "finish", &Scope::action(names)));
        text + &self.within(
            Scope::action(&format!("{names} n:hit.number t:hit.last")),
            "hits = «[0]|[0.1, 0.3]»\nhit = '''\nif caught(target) { strike(target, source.atk) }\n$x\n$B\n'''\n",
        )
    }

    fn routines(&mut self) -> String {
        let procedure = Scope { may_call: false, blocks: 1, ..Scope::action("u:target n=amount") };
        let texts = [
            self.within(
                Scope::reading("n:first n:second"),
                "[function.pure]\ntakes = 'first, second = 2'\n\
                 gives = 'let third = $f; «|if third $o $f { return $f }; |first += $f; »third «+|-|*» $f'\n",
            ),
            self.within(
                Scope { is_reading: true, operations: 1, ..Scope::reading("u:who n:amount") },
                "[function.read]\ntakes = 'who: unit, amount'\ngives = '«|if $t { return $n }; »«$n|as who { $n }»'\n",
            ),
            self.within(
                procedure.clone(),
                "[procedure.strike]\ntakes = 'target: unit, amount'\n\
                 do = '''\nraise hurt(target, amount)\ntarget.hp -= clamp(amount, 0, 20)\n$B\nreturn\n'''\n",
            ),
            self.within(
                Scope { gives_number: true, ..procedure },
                "[procedure.drain]\ntakes = 'target: unit, amount = 1'\ndo = '''\ntarget.mana -= amount\n$x\n$m\n'''\n",
            ),
        ];
        texts.concat()
    }

    fn rules(&mut self) -> String {
        let mut text =
            self.fill("[game]\ntimeline = '«turn|real»'\nties = '«lot|lot|listed»'\n«|between_waves = 0.5\n»");
        for key in ["setup", "start", "knockout", "at_limit", "end"] {
            text += &self.maybe(5, key, &Scope::action("u:source"));
        }
        text += include_str!("frame.toml");
        text += &self.fill(
            "«|[board]\nshape = '«square|hex»'\nsize = [4, 6]\nfallen_block = «true|false»\n\
             zones = [{ y = [0, 1] }, { y = [4, 5] }, { y = [2, 3] }]\n»",
        );
        text += &self.routines();
        text.extend((0..STATUSES).map(|number| self.status(number)));
        text.extend((0..EQUIPMENT).map(|number| format!("[equipment.e{number}]\n{}", self.effects())));
        text.extend((0..ABILITIES).map(|number| self.ability(number)));
        text
    }

    fn sides(&mut self) -> String {
        let mut text = self.fill("«|options = { bonus = 0, harsh = false }\n»");
        for _ in 0..if self.rng.u8(..8) == 0 { 3 } else { 2 } {
            text += "[[side]]\n";
            for place in 0..self.rng.choice([1, 1, 1, 2, 3]).unwrap() {
                let (id, first) = (self.fresh(), self.rng.usize(..ABILITIES));
                let entry = ["", "«|||wave = 2»", "«|bench = true|wave = 2»"][place];
                let second = (first + 1) % ABILITIES;
                let equip: Vec<_> =
                    (0..self.rng.u8(..3)).map(|_| format!("e{}", self.rng.usize(..EQUIPMENT))).collect();
                text += &self.fill(&format!(
                    "[[side.unit]]\nid = '{id}'\npolicy = '«first|random|careful|greedy»'\n{entry}\nequip = {equip:?}\n\
                     tags = «[]|'quick'»\nabilities = ['«call|a{second}|a{second}|a{second}|a{second}|a{second}»', \
                     {{ id = 'a{first}', rank = «1|2|0.5» }}]\n[side.unit.stats]\nspeed = «9|10|11»\nsize = {place}\n\
                     weight = «0.1|-0.0|-3|7|2.5»\ntough = «true|false»\nnature = '«fire|ice|wind»'\nsignature = '$A'\n"
                ));
            }
        }
        text
    }
}
