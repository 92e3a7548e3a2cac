//! Who fights: species, the party's kit, and the stats of one creature.

use serde::{Deserialize, Serialize};

use super::field::{SHARE, Style, choice, record, span};
use super::{CustomField, Picture, Ref, Rgb, Sprite};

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
        /// The Godot scene that an export makes it an instance of, such as res://wolf.tscn.
        scene: String = String::new(), "Godot scene";
        /// A picture from a sheet of your own, in place of the sprite.
        picture: Option<Picture> = None, "Picture";
        /// Its icon.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// The colour of its icon and its glyph.
        colour: Rgb = Rgb::hex(0xd07060), "Colour";
        /// Values that each one on a map has, for your own game to read.
        fields: Vec<CustomField> = Vec::new(), "Fields", Style::Hidden;
    }

    pub struct Rewiring {
        /// It turns only a species with this tag.
        tag: String = "robot".to_owned(), "Turns";
        /// The chance that a try works.
        chance: f64 = 0.5, "Chance", SHARE;
        /// The wait between tries.
        wait: i32 = 3, "Wait", span(1, 99, "turns");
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
        /// A picture from a sheet of your own, in place of the sprite.
        picture: Option<Picture> = None, "Picture";
        /// The party's token.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// The colour of the token.
        colour: Rgb = Rgb::hex(0xf2c14e), "Colour";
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
        /// Turns the party's allies against it, from as far as it strikes.
        Programmer(Rewiring) = "Programmer",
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
    /// Whether one that is placed in this stance can ever turn on the party.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub hp: i32,
    pub attack: i32,
    pub defence: i32,
    pub speed: i32,
}

impl Stats {
    /// How dangerous it is: the damage that it deals a turn, times its staying power, over ten.
    #[cfg(feature = "authoring")]
    pub fn threat(self) -> f64 {
        let damage_a_turn = f64::from(self.attack) * f64::from(self.speed) / 100.0;
        let staying_power = f64::from(self.hp + 3 * self.defence);
        damage_a_turn * staying_power / 10.0
    }
}
