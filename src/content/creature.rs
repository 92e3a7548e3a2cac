//! Who fights: species, the party's kit, and the rule book that all maps share.

use super::field::{SHARE, Style, choice, record, span};
use super::{Ref, Rgb, Sprite};

record! {
    /// A kind of creature.
    pub struct Species stored [] {
        /// The character that stands for it in the ASCII style.
        glyph: char = 'x', "Glyph";
        /// What hovering over it says.
        notes: String = String::new(), "Notes", Style::Lines;
        /// Words that presets choose species by.
        tags: Vec<String> = Vec::new(), "Tags";
        /// How it acts in a fight.
        behaviour: Behaviour = Behaviour::Brute, "Behaviour";
        /// It is found no shallower than this, and grows for each depth below.
        depth: i32 = 1, "Least depth", span(1, 99, "");
        /// The damage that it takes to kill one.
        hp: i32 = 6, "Health", span(1, 999, "hp");
        /// Damage is attack minus defence.
        attack: i32 = 3, "Attack", span(0, 999, "");
        /// Taken off each blow that it suffers.
        defence: i32 = 0, "Defence", span(0, 999, "");
        /// Energy gained each turn. At 100 it acts once a turn.
        speed: i32 = 100, "Speed", span(10, 400, "%");
        /// How far it sees, where the crawl does not set that.
        sight: i32 = 7, "Sight", span(1, 30, "cells");
        /// How far it strikes. Above 1 it shoots.
        range: i32 = 1, "Range", span(1, 30, "cells");
        /// Its icon.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// The colour of its icon and its glyph.
        colour: Rgb = Rgb::hex(0xd07060), "Colour";
    }

    /// The party and what it carries.
    pub struct Party stored [] {
        /// What this kit is for.
        notes: String = String::new(), "Notes", Style::Lines;
        /// The health that the party starts with, and the most it can have.
        hp: i32 = 40, "Health", span(1, 9999, "hp");
        /// The attack of a blow.
        attack: i32 = 6, "Attack", span(0, 999, "");
        /// Taken off each blow that the party suffers.
        defence: i32 = 1, "Defence", span(0, 999, "");
        /// How far the party sees, where the crawl does not set that.
        sight: i32 = 8, "Sight", span(1, 30, "cells");
        /// How far the party shoots. Zero for no ranged weapon.
        range: i32 = 0, "Shot range", span(0, 30, "cells");
        /// The attack of a shot.
        shot: i32 = 4, "Shot attack", span(0, 999, "");
        /// How many explosives the party carries.
        explosives: i32 = 0, "Explosives", span(0, 99, "");
        /// How far one can be thrown.
        throw_range: i32 = 5, "Throw range", span(1, 30, "cells");
        /// How far its explosion reaches.
        blast_radius: i32 = 1, "Blast radius", span(0, 12, "cells");
        /// The attack of that explosion.
        blast: i32 = 14, "Blast", span(0, 999, "attack");
        /// How far sensors find hostiles through walls. Zero for none.
        sensors: i32 = 0, "Sensors", span(0, 60, "cells");
        /// How far a terrain scan maps through walls. Zero for none.
        scanner: i32 = 0, "Terrain scanner", span(0, 60, "cells");
        /// The chance to turn a robot by hacking it, before relays help. Zero for no hacking.
        hacking: f64 = 0.0, "Hacking", SHARE;
        /// Who comes along from the start.
        allies: Vec<Ref<Species>> = Vec::new(), "Allies";
        /// How many the party is. The tower charges for each, and for each ally.
        members: i32 = 2, "Members", span(1, 12, "");
        /// What it adds to checks to name a portal.
        knowledge: i32 = 0, "Knowledge", span(0, 99, "");
        /// The party's token.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// The colour of the token.
        colour: Rgb = Rgb::hex(0xf2c14e), "Colour";
    }

    /// The numbers of the turn loop, which every map runs on.
    pub struct Rules stored [] {
        /// No blow does less than this.
        least_damage: i32 = 1, "Least damage", span(0, 99, "hp");
        /// The health that a creature gains for each depth below its least, as a share of its own.
        hp_growth: f64 = 0.12, "Health growth", SHARE;
        /// The attack that it gains likewise.
        attack_growth: f64 = 0.08, "Attack growth", SHARE;
        /// The chance that a squad is an elite, for each depth below the first.
        elite_chance: f64 = 0.03, "Elite chance a depth", SHARE;
        /// The health that any elite gains, as a share of its own.
        elite_hp: f64 = 0.5, "Elite health", span(0, 10, "");
        /// The speed that a swift elite gains.
        swift_speed: i32 = 50, "Swift speed", span(0, 300, "%");
        /// The defence that an armoured elite gains.
        armoured_defence: i32 = 2, "Armoured defence", span(0, 99, "");
        /// The share of the damage that it deals which a vampiric elite heals.
        vampiric_share: f64 = 1.0, "Vampiric healing", SHARE;
        /// The attack of a volatile elite's explosion, which reaches one cell.
        volatile_blast: i32 = 6, "Volatile blast", span(0, 999, "attack");
        /// The chance each turn that a sleeper who could see the party wakes.
        wake_chance: f64 = 0.35, "Waking chance", SHARE;
        /// How long a hunter who has lost sight of the party keeps looking.
        search_turns: i32 = 8, "Search time", span(0, 99, "turns");
        /// How near, through phase walls too, the party comes before an ambush is sprung.
        ambush_steps: i32 = 4, "Ambush reach", span(1, 30, "steps");
        /// The attack that a pack hunter gains for each other hostile beside its prey.
        pack_bonus: i32 = 1, "Pack bonus", span(0, 99, "attack");
        /// How far a pack hunter's call brings its own kind.
        pack_call: i32 = 6, "Pack call", span(0, 60, "cells");
        /// A coward flees at or below this share of its health.
        coward_share: f64 = 0.5, "Coward's nerve", SHARE;
        /// How far a coward who flees keeps away, before it turns to fight again.
        coward_distance: i32 = 5, "Coward's distance", span(1, 30, "cells");
        /// The health that a coward regains each turn at that distance.
        coward_healing: i32 = 1, "Coward's healing", span(1, 99, "hp");
        /// The wait between a summoner's calls.
        summon_turns: i32 = 4, "Summoning wait", span(1, 99, "turns");
        /// How many calls a summoner has.
        summon_limit: i32 = 3, "Summons", span(0, 20, "");
        /// What a vendor asks for a cure.
        cure_price: i32 = 10, "Price of a cure", span(0, 9999, "gold");
        /// What a cure heals.
        cure_hp: i32 = 15, "Cure", span(1, 9999, "hp");
        /// The wait before an archer or a summoner backs away again.
        retreat_turns: i32 = 3, "Retreating wait", span(1, 99, "turns");
        /// How far from the party an ally goes to fight.
        ally_leash: i32 = 5, "Ally's leash", span(1, 30, "cells");
        /// How many triggers can set one another off in a row.
        trigger_chain: i32 = 8, "Longest trigger chain", span(1, 99, "");
        /// How far the alarm of an Alert trigger is heard.
        alert_range: i32 = 12, "Alert range", span(0, 99, "cells");
        /// The security that an alarm adds.
        alarm_security: i32 = 10, "Security an alarm", span(0, 999, "");
        /// Outside garrisons, security falls by one each time this many turns have passed.
        security_decay: i32 = 5, "Security falls every", span(1, 999, "turns");
        /// The share of security that leaving a map sheds, garrisons apart.
        leaving_relief: f64 = 0.75, "Relief on leaving", SHARE;
        /// How many of a squad in line can strike at once.
        line_front: i32 = 3, "Front of a line", span(1, 12, "");
        /// How many of a squad in a wedge can strike at once.
        wedge_front: i32 = 2, "Front of a wedge", span(1, 12, "");
        /// How many of a squad in column can strike at once.
        column_front: i32 = 1, "Front of a column", span(1, 12, "");
        /// The numbers of a run that crosses maps.
        travel: super::Travel = super::Travel::default(), "Journeys";
    }
}

choice! {
    pub enum Behaviour {
        /// Goes straight for its prey.
        Brute = "Brute",
        /// Shoots, and backs away from anyone who comes close.
        Archer = "Archer",
        /// Calls its own kind, circles to a free side, and hits harder in company.
        Pack = "Pack hunter",
        /// Flees when it is hurt, and comes back when it has healed.
        Coward = "Coward",
        /// Keeps its distance and calls up this species.
        Summoner(Ref<Species>) = "Summoner",
        /// Never fights. Sells cures to whoever walks up to it.
        Vendor = "Vendor",
    }

    /// What a creature is doing when it is placed.
    #[derive(Copy, Eq)]
    pub enum Stance {
        /// Roams until it sees the party.
        Wandering = "Wandering",
        /// May wake when the party is in sight.
        Asleep = "Asleep",
        /// Stands still until it sees the party.
        Guarding = "Guarding",
        /// Walks its route until it sees the party.
        Patrolling = "Patrolling",
        /// Knows where the party is, and never gives up.
        Hunting = "Hunting",
        /// Waits until it hears the party, through phase walls too, and then pounces.
        Ambushing = "In ambush",
        /// Wakes to an alarm, to an alerted ally nearby, or when the party lingers in its sight.
        Dormant = "Dormant",
        /// Never wakes. It can be stripped for parts.
        Unpowered = "Unpowered",
        /// Can be rewired into an ally.
        Disabled = "Disabled",
        /// Follows the party and fights for it.
        Allied = "Allied",
    }

    #[derive(Copy, Eq)]
    pub enum Formation {
        /// The widest front.
        Line = "Line",
        /// A narrower front.
        Wedge = "Wedge",
        /// One behind another.
        Column = "Column",
    }

    #[derive(Copy, Eq)]
    pub enum Affix {
        /// Acts more often.
        Swift = "Swift",
        /// Shrugs off weak blows.
        Armoured = "Armoured",
        /// Heals by the damage that it deals.
        Vampiric = "Vampiric",
        /// Explodes when it dies.
        Volatile = "Volatile",
    }
}

impl Stance {
    /// Whether a creature that is placed so can ever turn on the party.
    pub fn can_threaten(self) -> bool {
        !matches!(self, Self::Unpowered | Self::Disabled | Self::Allied)
    }
}

impl Species {
    pub fn threatens(&self, stance: Stance) -> bool {
        stance.can_threaten() && self.behaviour != Behaviour::Vendor
    }
}

impl Formation {
    pub const ALL: [Self; 3] = [Self::Line, Self::Wedge, Self::Column];
}

impl Affix {
    pub const ALL: [Self; 4] = [Self::Swift, Self::Armoured, Self::Vampiric, Self::Volatile];
}

/// What one creature of a species amounts to at a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stats {
    pub hp: i32,
    pub attack: i32,
    pub defence: i32,
    pub speed: i32,
}

impl Stats {
    /// How dangerous it is: the damage that it deals a turn, times its staying power, over ten.
    pub fn threat(self) -> f64 {
        f64::from(self.attack) * f64::from(self.speed) / 100.0
            * f64::from(self.hp + 3 * self.defence)
            / 10.0
    }
}

impl Rules {
    pub fn stats(&self, species: &Species, depth: i32, elite: Option<Affix>) -> Stats {
        let below = f64::from((depth - species.depth).clamp(0, 999));
        let grown = |base: i32, share: f64| base + (f64::from(base) * share) as i32;
        let bonus = |affix, amount| if elite == Some(affix) { amount } else { 0 };
        Stats {
            hp: grown(
                grown(species.hp, self.hp_growth * below),
                elite.map_or(0.0, |_| self.elite_hp),
            ),
            attack: grown(species.attack, self.attack_growth * below),
            defence: species.defence + bonus(Affix::Armoured, self.armoured_defence),
            speed: species.speed + bonus(Affix::Swift, self.swift_speed),
        }
    }

    /// How many of a squad can strike at once.
    pub fn front(&self, formation: Formation) -> usize {
        (match formation {
            Formation::Line => self.line_front,
            Formation::Wedge => self.wedge_front,
            Formation::Column => self.column_front,
        }) as usize
    }
}
