//! Every form of the script language, as templates.
//!
//! `«a|b»` is one of its choices, and `$` with a letter is a piece: a number (`n`), a truth (`t`), a unit (`u`), a cell
//! (`c`), a status (`s`), an ability (`a`), an element (`e`) or a tag (`g`); one of the others below; or one that
//! `Author::piece` writes. A form that begins with `?` rolls dice, one with `!` may well be a fault, and one with `&`
//! calls a routine that acts.

pub struct Forms {
    pub letter: char,
    /// These hold no piece that could hold them again.
    pub leaves: &'static [&'static str],
    pub branches: &'static [&'static str],
}

pub const GRAMMAR: [Forms; 14] = [
    // A constant.
    Forms {
        letter: 'k',
        leaves: &[
            "«0|1|2|3|4|7|16|100|200»",
            "«0|1|2|3|0.5|(-1)»",
            "«(-0)|0.1|1.15|2.5|(-2.5)|(-7)|0.9999999995|1e-9|5e-324|2147483648|4294967297|9007199254740991»",
            "!«1e308|(-1e308)|1e25|9223372036854775808|(1e308 * 10)|(1e308 * 10 - 1e308 * 10)»",
        ],
        branches: &[],
    },
    // A number that a formula may work out.
    Forms {
        letter: 'f',
        leaves: &["$k", "$N", "$N", "«option.bonus|stage.scale|stage.steps[2]|chart[fire, ice]»"],
        branches: &[
            "($f «+|-|*» $f)",
            "($f «/|%» «2|3|50|0.1|(-4)|(abs($f) + 1)»)",
            "«floor|ceil|round|abs|-»($f)",
            "«min|max»($f, $f)",
            "(if $f $o $f { $f } else { $f })",
        ],
    },
    Forms {
        letter: 'n',
        leaves: &[
            "$k",
            "$N",
            "$N",
            "$f",
            "$u.«hp|mana|atk|speed|combo|turn|lot|max_hp»",
            "$u.«hp|weight|might|size|side|act|rage|place»",
            "floor(7 / ($u.size + 1) - $u.size)",
            "«$u.stacks($s)|$u.stacks($s)|$u.grudge[$u]»",
            "«time|floor(time)|field.round|count(enemies)»",
            "?«roll(die, 1, 6)|roll(die, -2, 2)|roll(die, 85, 100)|uniform(spread, 0, 2)|one_of(way, 1, 0, 2)»",
        ],
        branches: &[
            "($n «+|-|+|*» $n)",
            "($n «+|-|+|*» $n)",
            "«floor|ceil|round|»($n «/|%» «2|3|50|0.1|(-4)|(abs($n) + 1)»)",
            "«floor|ceil|round|abs|-»($n)",
            "«sqrt(abs($n))|exp($m)|ln(abs($n) + 0.5)|(abs($m) ^ «0|0.5|1|2|3»)|(2 ^ $m)»",
            "«min($n, $n)|max($n, $n)|clamp($n, $n, $n)»",
            "(if $t { $n } else { $n })",
            "«pure($n, $n)|pure(second: $n, first: $n)|pure($n)|$R»",
            "«chart[$e, $e]|ranks[abs($n)].«gain|cap»|stage.steps[clamp($n, 1, 3)]|$a.rank|$s.depth»",
            "«min($u.remaining($s), 9)|min(remaining($c, embers), 9)|stacks($c, embers)|cooldown_left($a)»",
            "«$c.x|$c.y|distance($c, $c)»",
            "$S",
            "$S",
            "?«roll(die, 0, floor(abs($m)))|dice(die, $m, 6)|uniform(spread, -9, $m)|one_of(way, abs($m), 1, abs($m))»",
            "!«($n / $n)|($n % $n)|($n ^ $n)|sqrt($n)|ln($n)|exp($n)|$u.remaining($s)»",
            "!«sparse[$n]|ranks[$n].gain|stage.steps[$n]»",
            "!?«roll(die, $n, $n)|uniform(spread, $n, $n)|one_of(way, $n, $n)»",
        ],
    },
    // A number that is fit to be stored.
    Forms {
        letter: 'm',
        leaves: &["clamp($k, -9, 9)"],
        branches: &["clamp($n, -9, 9)", "clamp($n, -9, 9)", "clamp($n % 7, -9, 9)", "!$n"],
    },
    Forms { letter: 'o', leaves: &["«<|<=|==|!=|>|>=»"], branches: &[] },
    Forms {
        letter: 't',
        leaves: &[
            "$T",
            "$u.has($s)",
            "$u.«active|alive|has($g)|is($g)|tough|angry»",
            "$u «==|!=» $u",
            "«true|false|option.harsh|won($u)|ended(«truce|knockout|limit»)»",
            "?chance(luck, «0.5|0.3|0.0625|0|1»)",
            "?chance(luck, 0.5)",
        ],
        branches: &[
            "$n $o $n",
            "$n $o $n",
            "$n $o $n",
            "not ($t)",
            "(($t) «and|or|and|or|==|!=» ($t))",
            "(if $t { $t } else { $t })",
            "«near($n, $n, $n)|$e == $e|$s != $s|$a == $a|$c == $c»",
            "«ready($a)|$a.is($g)|$s.is($g)»",
            "«$c.free|has($c, embers)|caught($c)|inside($c, $w, $c)|reaches($u, $c, $m«|, $m»)»",
            "$Y",
            "?chance(luck, abs($m) / 4)",
            "!?chance(luck, 0 + $n)",
        ],
    },
    Forms {
        letter: 'u',
        leaves: &[
            "$U",
            "$U",
            "$U",
            "$U",
            "$U",
            "$U",
            "$U.rival",
            "«source|source|$U.owner|(if true { field } else { source })»",
        ],
        branches: &[
            "$U",
            "$U",
            "$U",
            "$U",
            "?$P",
            "?«$P|pick(enemies)»",
            "«$c.occupant|(if $t { $u } else { «$u|none» })»",
        ],
    },
    Forms {
        letter: 'c',
        leaves: &["$C", "$U.at", "$U.at", "«$U.mark|aim»"],
        branches: &["$u.at", "cell_at($m, $m)", "?$P"],
    },
    Forms {
        letter: 's',
        leaves: &["$L", "$L", "$L", "$L", "$V", "«$U.curse|stage.hex|curses[$U.mood]»"],
        branches: &["$L", "$L", "(if $t { $s } else { «$s|none» })"],
    },
    Forms {
        letter: 'a',
        leaves: &["$A", "$A", "$A", "«$U.favourite|$U.signature|ability|$X»"],
        branches: &["$A", "?$P"],
    },
    Forms { letter: 'e', leaves: &["«fire|ice|wind»", "$U.«nature|mood»", "$E"], branches: &["ability.element"] },
    Forms { letter: 'g', leaves: &["bad", "bad", "quick", "$U.cure"], branches: &[] },
    // An area.
    Forms { letter: 'w', leaves: &["«wave|blast|fan|crook»"], branches: &[] },
    // A statement.
    Forms {
        letter: 'x',
        leaves: &[
            "$u.hp -= clamp($n, -3, 15)",
            "$u.hp -= abs($m)",
            "$u.mana «+=|-=|=|*=» $m",
            "apply($u, $L«|||, stacks: 2|, duration: 1.5|, power: $m|, stacks: abs($m) + 1, duration: abs($m) + 1»)",
            "apply($u, «$L|$L|curses[$e]|$u.curse»)",
            "remove($u, $s«||, 1|, $m»)",
            "$D",
            "$D",
            "$=",
            "$=",
            "$u.«rival = $u|rival = $u|combo = $m|combo /= 3|grudge[$u] += $m|angry = $t|mood = $e|mark = $c|curse = $L|favourite = $A|cure = $g»",
            "&strike($u, $n)",
            "&«strike(amount: $n, target: $u)|tally(notes, drain($u, $m))|drain($u)»",
            "tally(notes«, $m|, $m|»)",
            "raise ping($u)",
            "«walk($u, $c, 2, 1)|walk($u, $u, $m)|push($u, $u, «2|-1|$m»)|leap($u, $c)|tally(notes, walk($u, $u, 3))»",
            "«apply($c, embers)|apply($c, $L)|remove($c, embers«|, 1»)|$c.occupant.hp -= 1»",
            "«dispel($u, $g«|, 1|, $m»)|set_cooldown($a, «2|0|$m»)|$u.act «*= 0.9|= 0.5|-= 0.25»|step($u, turn)|$O»",
            "if chance(again, 0.1) { «cast($A)|cast($a, $u)|cast($A, $u, so_far: $m)|decide($u); perform($u)» }",
            "«revive($u, «5|$m»)|enter($u)|if count(allies) > 1 and chance(leave, 0.2) { withdraw(source) }|if $t { $Q }»",
            "«$D|$D|$=|if field.round > 5 and $t { «win($u, truce)|draw(truce)» }»",
            "!«apply($u, $L, «duration|stacks»: $n)|$u.act = $n|$u.mana /= $n»",
        ],
        branches: &[
            "if $t {\n$B\n}",
            "if $t {\n$B\n}«| else {\n$B\n}| else if $t {\n$B\n} else {\n$B\n}»",
            "if $t {\n$B\n} else {\n$B\n}",
            "$F",
            "$F",
            "$F",
            "as $u {\n$B\n}",
            "«later|then» {\n$J\n}",
            "after «0.4|0|abs($m)» {\n$J\n}",
        ],
    },
];
