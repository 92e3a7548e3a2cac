//! Everything that the palette offers for a prefab.

use std::collections::BTreeSet;

use super::summary;
use crate::content::{
    ACCESS, CACHES, FLOOR, Feature, FeatureRole, Heading, Kind, Library, Machine, Placement,
    Prefab, PrefabSlot, Ref, Reference, Role, RolledTile, Species, WALL,
};
use crate::draw::Icon;
use crate::edit::{Ink, USUAL_KEYS, lock_for};
use crate::grid::Size;
use crate::gui::panes::swatches::Swatch;
use crate::gui::picker::Item;
use crate::level::{Legend, ObjectKind};

const WAYS: &str = "Ways, keys and locks";

/// The parts of the palette, which can be shown one at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Terrain,
    Machines,
    Things,
}

pub struct Entry {
    pub shelf: Shelf,
    pub item: Item,
    pub notes: String,
    pub swatch: Swatch,
    pub ink: Ink,
    pub is_walkable: bool,
}

/// In the order that they are shown, with each group together.
pub fn all(prefab: &Prefab, legend: &Legend, library: &Library) -> Vec<Entry> {
    let mut entries = tiles(legend, library);
    for (name, machine) in library.all::<Machine>() {
        entries.push(Entry {
            shelf: Shelf::Machines,
            item: Item::plain(name, "Machines"),
            notes: machine.notes.clone(),
            swatch: Swatch::Icon(Icon::of(library, ObjectKind::Machine, name)),
            ink: Ink::Machine(machine.glyph, Size::new(machine.width, machine.height)),
            is_walkable: false,
        });
    }

    let thing = |item: Item, notes: &str, reference: Reference| Entry {
        shelf: Shelf::Things,
        item,
        notes: notes.to_owned(),
        swatch: Swatch::Icon(Icon::of_reference(library, &reference)),
        ink: Ink::thing(reference, library),
        is_walkable: false,
    };
    let mut things: Vec<Entry> = ways(prefab)
        .into_iter()
        .map(|(name, notes, reference)| thing(Item::plain(&name, WAYS), notes, reference))
        .collect();
    for (name, notes, reference) in variation(prefab, library) {
        things.push(thing(Item::plain(&name, "Variation"), notes, reference));
    }
    for (name, species) in library.all::<Species>() {
        let reference = Reference::placing(Placement::Creature(Ref::to(name)));
        things.push(thing(
            Item::plain(name, "Creatures"),
            &species.notes,
            reference,
        ));
    }
    let mut features: Vec<_> = library.all::<Feature>().collect();
    features.sort_by_key(|(_, feature)| feature.role != FeatureRole::Prop);
    for (name, feature) in features {
        let reference = Reference::placing(Placement::Feature(Ref::to(name)));
        things.push(thing(
            Item::asset(library, Kind::Feature, name),
            &feature.message,
            reference,
        ));
    }
    for name in library.names(Kind::Table) {
        let reference = Reference::placing(Placement::Table(Ref::to(name)));
        things.push(thing(Item::plain(name, "Rolls on a table"), "", reference));
    }
    if library.names(Kind::Table).any(|name| name == CACHES) {
        let notes = "A roll on the garrison's table of caches.";
        things.push(thing(
            Item::plain("cache", "Rolls on a table"),
            notes,
            Reference::placing(Placement::Cache),
        ));
    }

    if prefab.role == Role::Quarter {
        entries.push(of_letter(prefab, ACCESS, WAYS, library));
    }
    // These come and go, so they are last, where that moves nothing else.
    let own = own_references(prefab, &things, library);
    entries.extend(things.into_iter().chain(own));
    let groups: Vec<String> = entries
        .iter()
        .map(|entry| entry.item.group.clone())
        .collect();
    entries.sort_by_cached_key(|entry| groups.iter().position(|group| *group == entry.item.group));
    entries
}

/// Wall and floor are the first of their groups.
fn tiles(legend: &Legend, library: &Library) -> Vec<Entry> {
    let mut tiles: Vec<Entry> = legend
        .ids()
        .map(|id| Entry {
            shelf: Shelf::Terrain,
            item: Item::asset(library, Kind::Tile, legend.name(id)),
            notes: legend[id].notes.clone(),
            swatch: Swatch::Tile(id),
            ink: Ink::Tile(legend[id].glyph),
            is_walkable: legend[id].walkable,
        })
        .collect();
    tiles.sort_by(|a, b| a.item.group.cmp(&b.item.group));
    tiles
}

/// The name, the notes and the reference of each start, exit, key, lock, lever and one-way door.
fn ways(prefab: &Prefab) -> Vec<(String, &'static str, Reference)> {
    let mut ways = Vec::new();
    if prefab.role != Role::Quarter {
        ways.push((
            "start".to_owned(),
            "Where the party begins.",
            Reference::placing(Placement::Start),
        ));
        ways.push((
            "exit".to_owned(),
            "A way out.",
            Reference::placing(Placement::Exit),
        ));
    }
    let one_way = Reference {
        one_way: Some(Heading::East),
        ..Reference::default()
    };
    ways.push((
        "lever".to_owned(),
        "Drag from it to the door or wall that it works.",
        Reference::placing(Placement::Lever),
    ));
    ways.push(("one-way door".to_owned(), "Z turns it.", one_way));

    let locks = {
        prefab
            .refs
            .values()
            .filter_map(|reference| reference.lock.as_ref())
    };
    let mut own: BTreeSet<&str> = locks.map(|lock| lock.key.as_str()).collect();
    for entry in prefab.refs.values().flat_map(|reference| &reference.place) {
        if let Placement::Key(name) = &entry.what {
            own.insert(name);
        }
    }
    let usual = USUAL_KEYS.map(|(name, _)| name);
    own.retain(|name| !usual.contains(name));
    for key in usual.into_iter().chain(own) {
        let lock = lock_for(prefab, key);
        let uses_up = lock.uses_up;
        let lock = Reference {
            lock: Some(lock),
            ..Reference::default()
        };
        ways.push((
            format!("{key} key"),
            "Drag from it to a door, to lock that.",
            Reference::placing(Placement::Key(key.to_owned())),
        ));
        ways.push((
            format!("{key} lock"),
            if uses_up {
                "It uses up its key."
            } else {
                "Its key is kept."
            },
            lock,
        ));
    }
    ways
}

/// The same for rolled terrain, for a site, and for a slot for each tag of a smaller Room.
fn variation(prefab: &Prefab, library: &Library) -> Vec<(String, &'static str, Reference)> {
    let rolled = |each| Reference {
        terrain: Vec::from([FLOOR, WALL].map(|tile| RolledTile {
            tile: Ref::to(tile),
            ..RolledTile::default()
        })),
        each,
        ..Reference::default()
    };
    let mut entries = vec![
        (
            "rolled patch".to_owned(),
            "Touching cells become one of some tiles, together.",
            rolled(false),
        ),
        (
            "rolled cells".to_owned(),
            "Each cell becomes one of some tiles, on its own.",
            rolled(true),
        ),
        (
            "site".to_owned(),
            "Where a plane puts a trove or a guardian.",
            Reference::placing(Placement::Site),
        ),
    ];
    let fillers = library.all::<Prefab>().filter(|(_, other)| {
        matches!(other.role, Role::Room | Role::Stamp) && other.size().area() < prefab.size().area()
    });
    let tags: BTreeSet<&String> = fillers.flat_map(|(_, other)| &other.tags).collect();
    for tag in tags.into_iter().filter(|tag| !prefab.tags.contains(tag)) {
        let slot = PrefabSlot {
            tags: vec![tag.clone()],
            ..PrefabSlot::default()
        };
        let notes = "Paint a patch, and a Room with this tag is set in its middle.";
        entries.push((
            format!("{tag} slot"),
            notes,
            Reference::placing(Placement::Prefab(slot)),
        ));
    }
    entries
}

/// What the prefab defines that the palette does not offer anyway.
fn own_references(prefab: &Prefab, offered: &[Entry], library: &Library) -> Vec<Entry> {
    let is_offered = |reference: &Reference| {
        offered
            .iter()
            .any(|entry| matches!(&entry.ink, Ink::Thing(thing) if thing.reference == *reference))
    };
    // What has values or a route of its own is one particular thing, and a bare marker is none.
    let is_worth_repeating = |reference: &Reference| {
        *reference != Reference::default()
            && reference.values.is_empty()
            && reference.route.is_empty()
            && !is_offered(reference)
    };
    let painted = prefab.painted_letters();
    let own = prefab
        .refs
        .iter()
        .filter(|(letter, reference)| is_worth_repeating(reference) || !painted.contains(letter));
    own.map(|(&letter, reference)| {
        let entry = of_letter(prefab, letter, "In this prefab", library);
        // A copy of something that is linked to is not linked to.
        if painted.contains(&letter) {
            Entry {
                ink: Ink::thing(reference.clone(), library),
                ..entry
            }
        } else {
            entry
        }
    })
    .collect()
}

fn of_letter(prefab: &Prefab, letter: char, group: &str, library: &Library) -> Entry {
    let reference = prefab.refs.get(&letter);
    Entry {
        shelf: Shelf::Things,
        item: Item::plain(&summary::of_letter(prefab, letter), group),
        notes: reference
            .map(|reference| reference.notes.clone())
            .unwrap_or_default(),
        swatch: Swatch::Icon(Icon::of_script(library, letter, reference)),
        ink: Ink::Script(letter),
        is_walkable: false,
    }
}
