//! Planes: who lives on one, what stands there, and how it is left.

use super::field::{SHARE, Style, choice, record, span};
use super::{Feature, Preset, Ref, Rgb, Stats};

record! {
    /// What makes a map a plane: denizens, sites, a shop, an inn and a way out.
    pub struct Plane {
        /// What its creatures share: a type or a template.
        denizens: Denizens = Denizens::default(), "Denizens";
        /// The fewest sites. This many are always troves or guardians.
        least_sites: i32 = 4, "Fewest sites", span(0, 40, "");
        /// The most sites.
        most_sites: i32 = 5, "Most sites", span(0, 40, "");
        /// The lowest level of a site. Where a world sets the plane's level, the range moves with it.
        least_level: i32 = 16, "Lowest site", span(1, 99, "level");
        /// The highest level of a site.
        most_level: i32 = 20, "Highest site", span(1, 99, "level");
        /// The chance that a site is a guardian rather than a trove.
        guardians: f64 = 0.4, "Guardians", SHARE;
        /// The chance that a site beyond the fewest is an event instead.
        events: f64 = 0.5, "Events", SHARE;
        /// The event at such a site.
        event: Ref<Feature> = Ref::to(STRANGER), "Event";
        /// How many encounters wander between the sites, at the plane's own level.
        roaming: i32 = 5, "Roaming", span(0, 200, "groups");
        /// The most creatures in one encounter.
        group: i32 = 6, "Largest group", span(1, 12, "");
        /// How the party gets back.
        way_out: WayOut = WayOut::default(), "Way out";
        /// A portal that leads on to another plane.
        onward: Option<Onward> = None, "Portal onward";
        /// What the world does while the party is here.
        time: Time = Time::Runs, "Time outside";
    }

    pub struct CreatureType {
        /// The tag that the species share: fey, construct, animal, outsider, or a subtype such as fire.
        tag: String = "outsider".to_owned(), "Type";
    }

    pub struct Dice {
        /// How many dice are rolled for the number of portals.
        dice: i32 = 2, "Dice", span(1, 8, "");
        /// The sides of each die.
        sides: i32 = 4, "Sides", span(1, 12, "");
    }

    pub struct Pieces {
        /// How many items there are to gather, from troves and guardians.
        pieces: i32 = 3, "Items", span(1, 12, "");
    }

    pub struct Lock {
        /// Where on the plane the key is.
        found: Hoard = Hoard::Trove, "Key is in";
    }

    pub struct Onward {
        /// The planes that it may lead to. One is drawn.
        planes: Vec<Ref<Preset>> = Vec::new(), "Leads to";
        /// The chance that there is such a portal.
        chance: f64 = 1.0, "Chance", SHARE;
        /// It replaces the way back, which is then found on the farther plane.
        instead: bool = false, "Only way out";
        /// Where its key is. With none, it stands open.
        key: Option<Hoard> = None, "Key is in";
    }

    /// A change of stats, name and tint that turns ordinary species into the denizens of a plane.
    pub struct Template stored [] {
        /// What it does to a creature.
        notes: String = String::new(), "Notes", Style::Lines;
        /// It is laid on species that have any of these tags.
        tags: Vec<String> = vec!["animal".to_owned()], "Laid on";
        /// What it adds to a creature's level.
        levels: i32 = 2, "Levels", span(0, 40, "");
        /// What it adds to health.
        hp: i32 = 6, "Health", span(0, 999, "hp");
        /// What it adds to attack.
        attack: i32 = 2, "Attack", span(0, 999, "");
        /// What it adds to defence.
        defence: i32 = 0, "Defence", span(0, 999, "");
        /// What it adds to speed.
        speed: i32 = 0, "Speed", span(-90, 300, "%");
        /// The colour that its creatures turn.
        tint: Rgb = Rgb::hex(0xffe9a0), "Tint";
        /// The mark on its creatures' icons.
        badge: char = '*', "Badge";
    }
}

/// The event that holds a key when a plane names no other.
pub const STRANGER: &str = "stranger";

choice! {
    pub enum Denizens {
        /// Species of one type or subtype, as they are.
        Type(CreatureType) = "Of one type",
        /// Ordinary species, all changed by one template.
        Template(Ref<Template>) = "Of one template",
    }

    pub enum WayOut {
        /// Several portals back, as many as the dice show.
        Portals(Dice) = "Portals back",
        /// One portal back.
        Portal = "A single portal",
        /// A gate leads into a dungeon made from this preset, and its exit leads back.
        Dungeon(Ref<Preset>) = "A dungeon's exit",
        /// An item, found in a trove, that leaves from anywhere on the plane.
        Item = "An item",
        /// One portal, which opens to a full set of items.
        Set(Pieces) = "A set of items",
        /// One portal, which opens to a key.
        Key(Lock) = "A key",
    }

    #[derive(Copy, Eq)]
    pub enum Hoard {
        /// In a trove, behind its guards.
        Trove = "A trove",
        /// With a guardian.
        Guardian = "A guardian",
        /// With a stranger who gives it away.
        Event = "An event",
        /// In a chest, in plain sight.
        Chest = "A chest",
        /// For sale.
        Shop = "A shop",
    }

    #[derive(Copy, Eq)]
    pub enum Time {
        /// The world's clock runs on, and its maps have caught up when the party returns.
        Runs = "Runs",
        /// Nothing outside moves.
        Still = "Stands still",
    }
}

impl Denizens {
    pub fn template(&self) -> Option<&Ref<Template>> {
        if let Self::Template(template) = self {
            Some(template)
        } else {
            None
        }
    }
}

impl Template {
    /// A creature's stats with this template laid on.
    pub fn changed(&self, stats: Stats) -> Stats {
        Stats {
            hp: stats.hp + self.hp,
            attack: stats.attack + self.attack,
            defence: stats.defence + self.defence,
            speed: (stats.speed + self.speed).max(10),
        }
    }
}
