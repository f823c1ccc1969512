//! What designers call the stats that the starter game's fight uses.

use liza_lang::{Text, text};
use liza_rules::fold;
use liza_rules::tables::without_unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Hp,
    Atk,
    Def,
    AttackSpeed,
    Interval,
    Speed,
    Crit,
    CritDamage,
    Accuracy,
    Dodge,
}

/// What heads a column of names, the likeliest first.
pub(super) const NAMES: &str = "name nombre unit unidad character personaje hero heroe champion campeon monster monstruo \
    enemy enemigo creature criatura fighter luchador troop tropa card carta class clase";

/// Words that say nothing of what a column is.
const FILLERS: &str = "base max maximum maximo maxima total initial inicial starting points point pts puntos de del of \
    physical phys fisico fisica stat value valor pct percent porcentaje";

impl Role {
    /// A role that needs or rules out another comes after it.
    pub const ALL: [Self; 10] = [
        Self::Hp,
        Self::Atk,
        Self::Def,
        Self::AttackSpeed,
        Self::Interval,
        Self::Speed,
        Self::Crit,
        Self::CritDamage,
        Self::Accuracy,
        Self::Dodge,
    ];

    /// Its stat's id, and its headers with the likeliest first.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Hp => ("hp", "hp health hitpoints life vida salud pv ps pg hits vitality vitalidad vit"),
            Self::Atk => (
                "atk",
                "attackdamage danoataque damage dmg dano attack atk att ataque atq ad attackpower poderataque power \
                 poder strength str fuerza",
            ),
            Self::Def => ("def", "defense defence def defensa armor armour armadura blindaje protection proteccion"),
            Self::AttackSpeed => (
                "attack_speed",
                "attackspeed atkspeed atkspd aspd as attackspersecond attackss aps attackrate firerate \
                 velocidadataque velataque ataquesporsegundo cadencia",
            ),
            Self::Interval => (
                "interval",
                "attackinterval attacktime attackdelay attackcooldown interval hitspeed intervaloataque intervalo \
                 tiempoataque tiempoentreataques",
            ),
            Self::Speed => {
                ("speed", "initiative init iniciativa speed spd spe velocidad vel rapidez agility agi agilidad")
            }
            Self::Crit => (
                "crit",
                "critchance critrate criticalchance criticalrate criticalhitchance critical crit probabilidadcritico \
                 probabilidadcritica probcritico probcrit probcritica golpecritico critico",
            ),
            Self::CritDamage => (
                "crit_damage",
                "critdamage critdmg criticaldamage critmultiplier critmult criticalmultiplier danocritico danocrit \
                 multiplicadorcritico multcritico",
            ),
            Self::Accuracy => (
                "accuracy",
                "accuracy acc hitchance hitrate tohit hit precision acierto probabilidadacierto probacierto punteria",
            ),
            Self::Dodge => {
                ("dodge", "dodge dodgechance dodgerate evasion evade eva esquiva esquivar probabilidadesquiva")
            }
        }
    }

    pub fn id(self) -> &'static str {
        self.words().0
    }

    /// How far down its list a header is, if it is there.
    pub fn rank(self, header: &str) -> Option<usize> {
        // Without its filler this would be the chance to hit.
        let is_hit_points = fold(header).replace('_', "").contains("hitpoint");
        if is_hit_points { (self == Self::Hp).then_some(0) } else { rank(self.words().1, header) }
    }

    pub fn is_chance(self) -> bool {
        matches!(self, Self::Crit | Self::Accuracy | Self::Dodge)
    }

    pub fn meaning(self) -> Text {
        match self {
            Self::Hp => text!("health: a unit falls at 0", "la vida: una unidad cae al llegar a 0"),
            Self::Atk => text!("the damage of a blow", "el daño de un golpe"),
            Self::Def => text!("lowers the damage taken", "reduce el daño recibido"),
            Self::AttackSpeed => text!("attacks a second", "ataques por segundo"),
            Self::Interval => text!("seconds between attacks", "segundos entre ataques"),
            Self::Speed => text!("who acts first in a round", "quién actúa antes en una ronda"),
            Self::Crit => text!("the chance of a crit", "la probabilidad de crítico"),
            Self::CritDamage => text!("multiplies a crit's damage", "multiplica el daño de un crítico"),
            Self::Accuracy => text!("the chance to hit", "la probabilidad de acertar"),
            Self::Dodge => text!("the chance to dodge", "la probabilidad de esquivar"),
        }
    }
}

/// The position among `known` of what a header says, whether it is "Max HP (base)", "max_hp" or "MaxHP".
pub(super) fn rank(known: &str, header: &str) -> Option<usize> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in without_unit(header).chars() {
        spaced.extend((was_lower && letter.is_uppercase()).then_some(' ').into_iter().chain([letter]));
        was_lower = letter.is_lowercase();
    }
    let gist: String = fold(&spaced).split('_').filter(|word| !FILLERS.split(' ').any(|it| it == *word)).collect();
    known.split(' ').position(|word| [&*gist, gist.trim_start_matches("max")].contains(&word))
}
