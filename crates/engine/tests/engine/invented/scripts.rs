//! Fills templates in, keeping track of what a script can name.

use super::grammar::GRAMMAR;
use super::{ABILITIES, Author, STATUSES};

/// How many blocks, and then how many operations, lie inside one another.
const BLOCKS: u8 = 1;
const OPERATIONS: u8 = 3;

#[derive(Clone, Default)]
pub struct Scope {
    /// Each with its type's letter.
    pub names: Vec<(char, String)>,
    pub assignable: Vec<(char, String)>,
    pub may_roll: bool,
    pub may_call: bool,
    /// A `where`, a key or a policy may not see what a unit has chosen.
    pub is_action: bool,
    pub is_status: bool,
    /// Inside the function that reads the fight, which cannot call itself.
    pub is_reading: bool,
    pub gives_number: bool,
    pub blocks: u8,
    pub operations: u8,
}

impl Scope {
    /// Each name follows its type's letter, and a `=` if it can be assigned: `u:target n=amount`.
    pub fn action(names: &str) -> Self {
        let named = |name: &str| (name.chars().next().unwrap(), name[2..].to_string());
        let assignable = names.split_whitespace().filter(|name| &name[1..2] == "=").map(named).collect();
        let names = names.split_whitespace().map(named).collect();
        Self { names, assignable, may_roll: true, may_call: true, is_action: true, ..Self::default() }
    }

    pub fn reading(names: &str) -> Self {
        Self { may_roll: false, is_action: false, ..Self::action(names) }
    }
}

impl Author {
    pub(super) fn fill(&mut self, template: &str) -> String {
        let (mut text, mut characters) = (String::new(), template.chars());
        while let Some(character) = characters.next() {
            match character {
                '$' => text += &self.piece(characters.next().unwrap()),
                '«' => {
                    let (mut choices, mut open) = (vec![String::new()], 0);
                    for character in characters.by_ref() {
                        open += i32::from(character == '«') - i32::from(character == '»');
                        match (character, open) {
                            (_, -1) => break,
                            ('|', 0) => choices.push(String::new()),
                            _ => choices.last_mut().unwrap().push(character),
                        }
                    }
                    let choice = self.rng.choice(choices).unwrap();
                    text += &self.fill(&choice);
                }
                _ => text.push(character),
            }
        }
        text
    }

    pub(super) fn within(&mut self, scope: Scope, template: &str) -> String {
        self.scoped(|this| {
            this.scope = scope;
            this.fill(template)
        })
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.scope.clone();
        let text = write(self);
        self.scope = outer;
        text
    }

    pub(super) fn fresh(&mut self) -> String {
        self.names += 1;
        format!("x{}", self.names)
    }

    fn named(&mut self, letter: char, otherwise: &str) -> String {
        let names: Vec<_> = self.scope.names.iter().filter(|(it, _)| *it == letter).collect();
        self.rng.choice(names).map(|(_, name)| name.clone()).unwrap_or_else(|| self.fill(otherwise))
    }

    fn piece(&mut self, letter: char) -> String {
        match letter {
            // A name in scope.
            'N' => self.named('n', "$k"),
            'T' => self.named('t', "source.active"),
            'U' => self.named('u', "source"),
            'C' => self.named('c', "source.at"),
            'V' => self.named('s', "$L"),
            'E' => self.named('e', "wind"),
            'X' if self.scope.is_action => self.named('a', "$U.choice"),
            'X' => self.named('a', "$A"),
            // A status or an ability, by its id.
            'L' => format!("s{}", self.rng.usize(..STATUSES)),
            'A' => format!("a{}", self.rng.usize(..ABILITIES)),
            'R' => self.fill(if self.scope.is_reading { "$n" } else { "read($u, $n)" }),
            'O' => self.fill(if self.scope.is_status { "if $t { remove() }" } else { "summon($c).combo = 1" }),
            'Q' => self.fill(if self.scope.gives_number { "return $m" } else { "return" }),
            'D' => self.declaration(),
            '=' => self.assignment(),
            'B' | 'J' => self.scoped(|this| this.block(letter == 'J')),
            'F' | 'S' | 'Y' | 'Z' => self.scoped(|this| this.over_a_group(letter)),
            _ => self.form(letter),
        }
    }

    fn form(&mut self, letter: char) -> String {
        let forms = GRAMMAR.iter().find(|forms| forms.letter == letter).unwrap();
        let has_room = if letter == 'x' { self.scope.blocks <= BLOCKS } else { self.scope.operations < OPERATIONS };
        let branches = if has_room { forms.branches } else { &[] };
        // Each level is less likely to branch than the one above.
        let is_leaf = letter != 'm' && self.rng.u8(..OPERATIONS) <= self.scope.operations;
        let all = match letter {
            'x' => [forms.leaves, branches].concat(),
            _ if is_leaf || branches.is_empty() => forms.leaves.to_vec(),
            _ => branches.to_vec(),
        };
        let form = loop {
            let form = all[self.rng.usize(..all.len())];
            let marks = &form[..form.len() - form.trim_start_matches(['!', '?', '&']).len()];
            let allows = |mark| match mark {
                '?' => self.scope.may_roll,
                '&' => self.scope.may_call,
                _ => self.is_reckless && self.rng.u8(..4) == 0,
            };
            if marks.chars().all(allows) {
                break &form[marks.len()..];
            }
        };
        if letter == 'x' {
            return self.fill(form);
        }
        self.scoped(|this| {
            this.scope.operations += u8::from(letter != 'm');
            match form.split_once("$P") {
                Some((before, after)) => {
                    let pick = this.scoped(|this| format!("pick({})", this.selector(letter, true)));
                    this.fill(&format!("{before}{pick}{after}"))
                }
                None => this.fill(form),
            }
        })
    }

    fn block(&mut self, is_queued: bool) -> String {
        self.scope.blocks += 1;
        if is_queued {
            (self.scope.assignable, self.scope.gives_number) = (Vec::new(), false);
        }
        (0..self.rng.u8(1..4)).map(|_| self.piece('x')).collect::<Vec<_>>().join("\n")
    }

    fn declaration(&mut self) -> String {
        let letter = self.rng.choice(['n', 'n', 'n', 'n', 'n', 't', 'u', 'c', 's', 'a', 'e']).unwrap();
        let (name, value) = (self.fresh(), self.piece(letter));
        self.scope.names.push((letter, name.clone()));
        self.scope.assignable.push((letter, name.clone()));
        format!("let {name} = {value}")
    }

    fn assignment(&mut self) -> String {
        match self.rng.choice(&self.scope.assignable).cloned().unwrap_or(('n', "source.combo".into())) {
            ('n', name) => self.fill(&format!("{name} «= $m|+= $m|-= $m|*= 0.5|/= 3»")),
            (letter, name) => format!("{name} = {}", self.piece(letter)),
        }
    }

    /// A loop (`F`), a number (`S`), a truth (`Y`), or an ability's target (`Z`).
    fn over_a_group(&mut self, letter: char) -> String {
        if letter == 'Z' {
            return self.selector('u', true);
        }
        let of = self.rng.choice(['u', 'u', 'u', 'u', 'u', 'u', 'n', 'n', 'c', 'a', 's']).unwrap();
        let is_ranked = self.scope.may_roll && (letter == 'F' || self.rng.u8(..4) == 0);
        // The count is worked out before the selector's variable has a value.
        let take = self.fill(if is_ranked { "«|||| take 1| take 2| take $m»" } else { "" });
        let selector = self.selector(of, is_ranked) + &take;
        let (before, after) = match letter {
            'F' => ("for ", " {\n$B\n}"),
            'S' if self.rng.u8(..4) == 0 => ("count(", ")"),
            'S' => ("«sum|min|max»($n for ", ")"),
            _ => ("any(", ")"),
        };
        self.fill(before) + &selector + &self.fill(after)
    }

    /// Leaves its variable in scope.
    fn selector(&mut self, of: char, is_ranked: bool) -> String {
        self.scope.operations += 1;
        let group = self.fill(match of {
            'u' => "«||||$u.»«units|allies|enemies|enemies|enemies|everyone|teammates|fallen|bench»",
            'n' => "«1|1|0|-1|0.5»..«3|min($m, 3)|min($m, 3)»",
            'c' => "cells(«$c, 1|$c, min($m, 2)|$w, $c»)",
            'a' => "abilities",
            _ => "equipment",
        });
        let group = if of == 'u' && self.rng.u8(..16) == 0 { self.fill("($u)") } else { group };
        let name = self.fresh();
        self.scope.names.extend(std::iter::repeat_n((of, name.clone()), 3));
        let filter = self.fill("«| where $t»");
        let order = "«|| lowest $n| highest $n| highest $n lowest $n| lowest $t highest $n| weighted abs($m)»";
        let order = self.fill(if is_ranked { order } else { "" });
        self.scope.operations -= 1;
        format!("{name} in {group}{filter}{order}")
    }
}
