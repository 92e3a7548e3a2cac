//! Dungeons: a graph of rooms, drawn or grown, that painted Rooms are laid out along.

use super::field::{SHARE, Style, choice, record, span};
use super::passes::Step;
use super::{Pin, Prefab, Ref, Tile};
use crate::grid::Pos;

const DANGER: Style = span(0, 5, "×");

record! {
    /// Painted Rooms, joined just as a graph says.
    pub struct Dungeon {
        /// The rooms of a graph that is drawn by hand.
        rooms: Vec<DungeonRoom> = Vec::new(), "Rooms", Style::Hidden;
        /// The ways between them.
        links: Vec<DungeonLink> = Vec::new(), "Links", Style::Hidden;
        /// Each seed grows a graph of its own, in place of one that is drawn.
        grown: Option<Growth> = None, "Grown";
        /// Rooms are joined by short corridors. Without them, they meet door to door.
        corridors: bool = false, "Corridors";
        /// Most are 2 to 4 cells long. It takes a longer one to close some cycles.
        longest_corridor: i32 = 30, "Longest corridor", span(1, 100, "cells");
        /// What is hung in a doorway that is cut. With none, it is the project's first door.
        door: Option<Ref<Tile>> = None, "Door";
        /// What hides a secret link. With none, it is the project's first hidden door.
        secret_door: Option<Ref<Tile>> = None, "Secret door";
        /// Those that dress the floor or fill the map. None may dig.
        passes: Vec<Step> = Vec::new(), "Passes", Style::Inline;
    }

    pub struct DungeonRoom terse [name] {
        /// What links call it.
        name: String = "room".to_owned(), "Name";
        /// It is a Room prefab with one of these tags, or any Room if there are none.
        tags: Vec<String> = Vec::new(), "Room tags";
        /// The party starts here. If no room says so, it starts in the first.
        start: bool = false, "Start";
        /// It has an exit. If no room says so, the last has.
        exit: bool = false, "Exit";
        /// The name of a key that lies here.
        key: String = String::new(), "Holds the key";
        /// The name of a lever that stands here.
        lever: String = String::new(), "Holds the lever";
        /// How often it is there. Rooms that can be got to only through it go with it.
        chance: f64 = 1.0, "Chance", SHARE;
        /// How many squads, traps and events passes put here, beside their own density.
        danger: f64 = 1.0, "Danger", DANGER;
        /// It is the same room on every seed, in place of one with its tags.
        pin: Option<Pin> = None, "Pinned";
        /// Where the editor draws it in the graph. The map takes no notice.
        at: Option<Pos> = None, "Drawn at", Style::Hidden;
    }

    pub struct DungeonLink terse [from, to] {
        /// The room that its lock or its gate faces.
        from: String = String::new(), "From", Style::Hidden;
        /// The room that it leads to.
        to: String = String::new(), "To", Style::Hidden;
        /// The name of the key that opens it.
        lock: String = String::new(), "Locked by the key";
        /// Its lock spends the key.
        uses_up: bool = false, "Uses up the key";
        /// The name of the lever that opens it.
        lever: String = String::new(), "Opened by the lever";
        /// It looks like wall.
        secret: bool = false, "Secret";
        /// There is no way back through it.
        one_way: bool = false, "One way";
    }

    pub struct Growth {
        /// How many rooms there are. It takes two, and two more for each lock and each loop.
        size: i32 = 16, "Size", span(2, 300, "rooms");
        /// How many locks lie between the start and the exit.
        locks: i32 = 2, "Locks", span(0, 12, "");
        /// How many cycles there are.
        loops: i32 = 2, "Loops", span(0, 40, "");
        /// Each lock takes one of these, as far as there are rooms and loops to spare.
        patterns: Vec<Pattern> = Pattern::ALL.to_vec(), "Patterns";
        /// The chance that a loop which is no pattern's has a secret link.
        secrets: f64 = 0.0, "Secrets", SHARE;
        /// The danger of the rooms next to the start.
        first_danger: f64 = 0.5, "First danger", DANGER;
        /// The danger of the last room.
        last_danger: f64 = 1.5, "Last danger", DANGER;
        /// The danger of a risky short cut, beside that of the rooms around it.
        risk: f64 = 2.5, "Risk", DANGER;
        /// The names of the keys, in order. Any more are numbered.
        keys: Vec<String> = ["iron", "silver", "gold"].map(str::to_owned).into(), "Keys";
        /// The tags of the rooms on the way, and of any below that has none.
        tags: Vec<String> = Vec::new(), "Room tags";
        /// Those of the first room.
        start_tags: Vec<String> = Vec::new(), "Start's tags";
        /// Those of the rooms that hold a key or a lever.
        key_tags: Vec<String> = Vec::new(), "Key rooms' tags";
        /// Those of the dead ends that nothing needs.
        side_tags: Vec<String> = Vec::new(), "Side rooms' tags";
        /// Those of a risky short cut.
        risky_tags: Vec<String> = Vec::new(), "Risky rooms' tags";
        /// Those of the last room.
        exit_tags: Vec<String> = Vec::new(), "Exit's tags";
    }
}

choice! {
    /// How a key lies to its lock.
    #[derive(Copy, Eq)]
    pub enum Pattern {
        /// The way to the key leaves from the room with the lock.
        LockFirst = "Lock seen first",
        /// There is a long way to the key, and a short one through danger. It takes a loop.
        ShortCut = "Risky short cut",
        /// A one-way door leads from the key back to the lock. It takes a loop.
        DropHome = "One-way drop home",
        /// The key is behind a gate, whose lever is in another room.
        GuardedKey = "Guarded key",
    }
}

impl Pattern {
    pub const ALL: [Self; 4] = [
        Self::LockFirst,
        Self::ShortCut,
        Self::DropHome,
        Self::GuardedKey,
    ];
}

impl DungeonRoom {
    /// What it was pinned with, if that is more than a prefab's name.
    pub fn pinned_cells(&self) -> Option<&Prefab> {
        self.pin.as_ref()?.cells.as_ref()
    }
}

impl DungeonLink {
    #[cfg(any(feature = "gui", feature = "bench"))]
    pub fn between(from: &str, to: &str) -> Self {
        Self {
            from: from.to_owned(),
            to: to.to_owned(),
            ..Self::default()
        }
    }

    /// Whether something stands in it that does not let everyone through both ways.
    pub fn is_barred(&self) -> bool {
        self.one_way || !self.lock.is_empty() || !self.lever.is_empty()
    }
}

impl Dungeon {
    /// Whether some room of it may be this Room.
    #[cfg(feature = "authoring")]
    pub fn draws(&self, prefab: &Prefab) -> bool {
        let Some(growth) = &self.grown else {
            return self
                .rooms
                .iter()
                .any(|room| room.pin.is_none() && prefab.matches(&room.tags));
        };
        let special = [
            &growth.start_tags,
            &growth.key_tags,
            &growth.side_tags,
            &growth.risky_tags,
            &growth.exit_tags,
        ];
        prefab.matches(&growth.tags)
            || special
                .into_iter()
                .any(|tags| !tags.is_empty() && prefab.matches(tags))
    }

    /// Changes a room. If that renames it, its links follow.
    #[cfg(feature = "gui")]
    pub fn replace_room(&mut self, index: usize, room: DungeonRoom) {
        let old = std::mem::replace(&mut self.rooms[index], room);
        let ends = self
            .links
            .iter_mut()
            .flat_map(|link| [&mut link.from, &mut link.to]);
        for end in ends.filter(|end| **end == old.name) {
            end.clone_from(&self.rooms[index].name);
        }
    }

    /// Removes a room and its links.
    #[cfg(feature = "gui")]
    pub fn remove_room(&mut self, index: usize) {
        let name = self.rooms.remove(index).name;
        self.links
            .retain(|link| link.from != name && link.to != name);
    }
}
