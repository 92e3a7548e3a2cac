//! What script characters and tables place. Scripts are data: there is no embedded language.

use super::field::{SHARE, Style, choice, record, span};
use super::{
    Affix, FLOOR, Feature, Formation, Id, Kind, Preset, Ref, Species, Stance, Tile, Values,
};
use crate::grid::{Direction, Pos, Size, Transform};

/// The script character of a quarter's access point, which needs no reference.
pub const ACCESS: char = '0';

record! {
    /// What one script character places. Touching cells of the character share one roll.
    pub struct Reference {
        /// What this is for.
        notes: String = String::new(), "Notes";
        /// The alternatives, of which one is picked by weight.
        place: Vec<Entry> = Vec::new(), "Places one of";
        /// Features that lie on the same cells, whatever is picked.
        also: Vec<Alongside> = Vec::new(), "Also places";
        /// Its features are placed even on a wall or a machine, as a switch on a wall is.
        anywhere: bool = false, "Even on walls";
        /// Tiles, of which one is picked by weight to replace what is painted.
        terrain: Vec<RolledTile> = Vec::new(), "Terrain is one of";
        /// Each cell has a roll of its own, where touching cells would share one.
        each: bool = false, "A roll to each cell";
        /// Exactly this many of its cells are used, and the rest stay as painted. With none, all are.
        count: Option<i32> = None, "Exactly", span(0, 1_000_000, "cells");
        /// References with one name here share a roll, so their chances and their lists line up.
        shared: String = String::new(), "Shared roll";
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
        /// Nobody passes these cells until the party brings a key.
        lock: Option<DoorLock> = None, "Lock";
        /// Only the party passes these cells, and only in this direction.
        one_way: Option<Heading> = None, "One way";
        /// Values for the fields of what it places. If it places nothing, of the machine or tile here.
        values: Values = Values::default(), "Values", Style::Hidden;
    }

    pub struct Alongside terse [feature] {
        /// What lies there too. Play takes one feature to a cell, and a prop gives way to any other.
        feature: Ref<Feature> = Ref::default(), "Feature";
        /// Values for its fields.
        values: Values = Values::default(), "Values", Style::Hidden;
    }

    pub struct RolledTile {
        /// What the cells become.
        tile: Ref<Tile> = Ref::to(FLOOR), "Tile";
        /// How likely it is beside the others.
        weight: i32 = 1, "Weight", span(0, 1000, "");
    }

    pub struct PrefabSlot {
        /// A Room or a Stamp with one of these tags is drawn by weight, from those that fit.
        tags: Vec<String> = Vec::new(), "Tags";
        /// It lies as it was painted. Otherwise it is turned and mirrored at random.
        upright: bool = false, "Upright";
    }

    pub struct DoorLock {
        /// The name of the key that opens it.
        key: String = "gold".to_owned(), "Key";
        /// Opening it spends the key.
        uses_up: bool = false, "Uses up the key";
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
        /// What sets it off. It fires once, unless it toggles.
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
        /// A trap, event, treasure, rest tile, prop or debris.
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
        /// A key, for the locks of this map that name it.
        Key(String) = "Key",
        /// A lever in plain sight. The reference's triggers say what it does.
        Lever = "Lever",
        /// A smaller prefab, in the middle of the patch.
        Prefab(PrefabSlot) = "Prefab",
        /// Where a plane or a world puts a trove or a guardian, before it uses open ground.
        Site = "Site",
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
        /// Turns the walls and doors on the target cells into floor, locked or not.
        Open = "Open",
        /// Brings in what the target places, which is held back until then.
        Spawn = "Spawn",
        /// Sounds an alarm on the target cells.
        Alert = "Alert",
        /// Opens the target cells that are shut and shuts those that are open, each time that the
        /// party steps here. Walls and doors start shut, and floor starts open.
        Toggle = "Toggle",
    }

    #[derive(Copy, Eq, Hash)]
    pub enum Heading {
        /// Upwards.
        North = "North",
        /// To the right.
        East = "East",
        /// Downwards.
        South = "South",
        /// To the left.
        West = "West",
    }
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn direction(self) -> Direction {
        Direction::SIDES[self as usize]
    }

    pub fn offset(self) -> Pos {
        self.direction().offset()
    }

    #[must_use]
    pub fn transformed(self, transform: Transform) -> Self {
        let middle = Pos::new(1, 1);
        let offset = transform.apply(middle + self.offset(), Size::new(3, 3)) - middle;
        let turned = Self::ALL
            .into_iter()
            .find(|heading| heading.offset() == offset);
        turned.unwrap_or(self)
    }
}

impl Placement {
    /// The species or the feature, if it is one.
    pub fn asset(&self) -> Option<Id> {
        match self {
            Self::Creature(species) => Some(Id::new(Kind::Species, species.name())),
            Self::Feature(feature) => Some(Id::new(Kind::Feature, feature.name())),
            _ => None,
        }
    }
}

impl Entry {
    pub fn slot(&self) -> Option<&PrefabSlot> {
        match &self.what {
            Placement::Prefab(slot) => Some(slot),
            _ => None,
        }
    }

    /// Whether it stands something on its cell.
    #[cfg(feature = "authoring")]
    pub fn needs_floor(&self) -> bool {
        !matches!(self.what, Placement::Nothing | Placement::Prefab(_))
    }
}

impl Response {
    /// Whether it can change where the party gets to.
    pub fn changes_ways(self) -> bool {
        matches!(self, Self::Open | Self::Spawn | Self::Toggle)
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
    pub fn mentions(&self) -> impl Iterator<Item = char> {
        let route = self.route.chars().filter(|c| !c.is_whitespace());
        let targets = self.triggers.iter().map(|trigger| trigger.target);
        let alongside = self.also.iter().flat_map(|other| other.values.letters());
        route
            .chain(targets)
            .chain(self.values.letters())
            .chain(alongside)
    }

    /// Replaces each script character that it points at, or with `None` stops pointing at it.
    pub fn repoint(&mut self, new: &impl Fn(char) -> Option<char>) {
        self.route = self.route.chars().filter_map(new).collect();
        self.triggers.retain_mut(|trigger| {
            new(trigger.target)
                .map(|new| trigger.target = new)
                .is_some()
        });
        self.values.repoint(new);
        for other in &mut self.also {
            other.values.repoint(new);
        }
    }

    /// Whether it places this where nothing can stand.
    pub fn places_anywhere(&self, entry: &Entry) -> bool {
        self.anywhere && matches!(entry.what, Placement::Feature(_))
    }

    pub fn slots(&self) -> impl Iterator<Item = &PrefabSlot> {
        self.place.iter().filter_map(Entry::slot)
    }

    /// Whether its prefab's variant decides what becomes of it, before anything is placed.
    pub fn varies(&self) -> bool {
        !self.terrain.is_empty()
            || self.count.is_some()
            || !self.shared.is_empty()
            || self.slots().next().is_some()
    }

    /// Whether it puts a lock or a one-way door on its cells.
    pub fn is_barrier(&self) -> bool {
        self.lock.is_some() || self.one_way.is_some()
    }

    /// Whether it only marks its cells, or bars them.
    pub fn places_nothing(&self) -> bool {
        !self.may_place(|what| *what != Placement::Nothing)
    }

    /// Whether any of its alternatives passes a test.
    pub fn may_place(&self, test: impl Fn(&Placement) -> bool) -> bool {
        self.place.iter().any(|entry| test(&entry.what))
    }
}
