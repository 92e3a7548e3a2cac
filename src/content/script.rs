//! What script characters and tables place. Scripts are data: there is no embedded language.

use super::field::{SHARE, Style, choice, record, span};
use super::{Affix, Feature, Formation, Preset, Ref, Species, Stance};

/// The script character of a quarter's access point, which needs no reference.
pub const ACCESS: char = '0';

record! {
    /// What one script character places. Touching cells of the character share one roll.
    pub struct Reference {
        /// What this is for.
        notes: String = String::new(), "Notes";
        /// The alternatives, of which one is picked by weight.
        place: Vec<Entry> = Vec::new(), "Places one of";
        /// The chance that anything appears at all.
        chance: f64 = 1.0, "Chance", SHARE;
        /// Of all the spots in a prefab that share a group name, only one appears.
        group: String = String::new(), "Group";
        /// What the creatures placed here are doing.
        state: Stance = Stance::Wandering, "Creatures are";
        /// The script characters that a patrol visits, in order, before it comes back.
        route: String = String::new(), "Patrol route";
        /// The formation of squads placed here. With none, it is rolled.
        formation: Option<Formation> = None, "Formation";
        /// Makes the creatures placed here elites.
        elite: Option<Affix> = None, "Elite";
        /// These cells start under mist.
        mist: bool = false, "Mist";
        /// What happens elsewhere when something happens here.
        triggers: Vec<Trigger> = Vec::new(), "Triggers";
    }

    pub struct Entry {
        /// What is placed.
        what: Placement = Placement::Nothing, "Place", Style::Inline;
        /// How likely it is beside the others.
        weight: i32 = 10, "Weight", span(0, 1000, "");
        /// For creatures, the size of the squad on each cell. With none, one.
        squad: Option<SquadSize> = None, "Squad";
        /// The depths at which it can be picked. With none, all.
        depths: Option<Depths> = None, "Depths";
    }

    pub struct SquadSize {
        /// The smallest squad.
        least: i32 = 2, "At least", span(1, 12, "");
        /// The largest squad.
        most: i32 = 3, "At most", span(1, 12, "");
    }

    pub struct Depths {
        /// The shallowest depth.
        least: i32 = 1, "From depth", span(1, 99, "");
        /// The deepest depth.
        most: i32 = 99, "To depth", span(1, 99, "");
    }

    pub struct Trigger {
        /// What sets it off. It fires once.
        on: Cue = Cue::Entered, "When";
        /// What it does.
        effect: Response = Response::Wake, "Then";
        /// The script character whose cells it acts on.
        target: char = 'a', "At";
    }

    /// Weighted alternatives that presets and prefabs share, resolved by depth.
    pub struct Table stored [entries] {
        /// What this table is for.
        notes: String = String::new(), "Notes", Style::Lines;
        /// One is picked by weight. A species is never picked above its least depth.
        entries: Vec<Entry> = Vec::new(), "Entries";
    }
}

choice! {
    pub enum Placement {
        /// Nothing. It still marks a waypoint or the target of a trigger.
        Nothing = "Nothing",
        /// A creature, or a squad of them.
        Creature(Ref<Species>) = "Creature",
        /// A trap, event, treasure, rest tile or debris.
        Feature(Ref<Feature>) = "Feature",
        /// A roll on a table, at the map's depth.
        Table(Ref<Table>) = "Table",
        /// A roll on the garrison's cache table.
        Cache = "Cache",
        /// Where the party starts a Level.
        Start = "Start",
        /// A way out.
        Exit = "Exit",
        /// A way to another place.
        Portal(Ref<Preset>) = "Portal",
    }

    #[derive(Copy, Eq)]
    pub enum Cue {
        /// The party steps on one of these cells.
        Entered = "Entered",
        /// The creature placed here, or the machine or wall here, is destroyed.
        Destroyed = "Destroyed",
    }

    #[derive(Copy, Eq)]
    pub enum Response {
        /// Wakes the creatures that were placed on the target cells.
        Wake = "Wake",
        /// Turns the walls and doors on the target cells into floor.
        Open = "Open",
        /// Brings in what the target places, which is held back until then.
        Spawn = "Spawn",
        /// Sounds an alarm on the target cells.
        Alert = "Alert",
    }
}

impl Reference {
    /// A reference that always places one thing.
    pub fn placing(what: Placement) -> Self {
        Self {
            place: vec![Entry {
                what,
                ..Entry::default()
            }],
            ..Self::default()
        }
    }

    /// The other script characters that this one depends on.
    #[cfg(feature = "authoring")]
    pub fn mentions(&self) -> impl Iterator<Item = char> {
        let route = self.route.chars().filter(|c| !c.is_whitespace());
        route.chain(self.triggers.iter().map(|trigger| trigger.target))
    }

    /// Whether any of its alternatives passes a test.
    #[cfg(feature = "authoring")]
    pub fn may_place(&self, test: impl Fn(&Placement) -> bool) -> bool {
        self.place.iter().any(|entry| test(&entry.what))
    }
}
