//! Rolls tables and script references, and puts what comes up on a level.

use std::collections::BTreeMap;

use super::Job;
use crate::content::{
    ACCESS, Affix, CACHES, Entry, Formation, Layer, Placement, Prefab, Ref, Reference, Response,
    Stance, Table,
};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::level::{Level, Object, ObjectKind, PlacedTrigger, Squad};
use crate::random::Rng;

/// Tables may name tables, but a chain this long is taken for a circle.
const DEEPEST_TABLE: usize = 16;

/// The places that a script marked.
#[derive(Default)]
pub(super) struct Marks {
    pub start: Option<Pos>,
    pub access: Option<Pos>,
}

impl Job<'_> {
    /// Picks among entries at the map's depth, following tables to a final entry.
    pub(super) fn roll(&self, entries: &[Entry], rng: &mut Rng) -> Result<Option<Entry>> {
        let preset = &self.blueprint.preset;
        let (mut entries, mut last_table) = (entries, None);
        for _ in 0..DEEPEST_TABLE {
            let weight = |entry: &Entry| {
                let in_range = entry
                    .depths
                    .as_ref()
                    .is_none_or(|range| (range.least..=range.most).contains(&preset.depth));
                // A reference that names a species outright gets it at any depth.
                let too_shallow = matches!(&entry.what, Placement::Creature(species)
                    if last_table.is_some() && self.library.get(species).is_ok_and(|species| species.depth > preset.depth));
                if in_range && !too_shallow {
                    entry.weight
                } else {
                    0
                }
            };
            let Some(entry) = rng.weighted(entries, weight) else {
                return Ok(None);
            };
            let table = match &entry.what {
                Placement::Table(table) => table.clone(),
                Placement::Cache => preset
                    .map
                    .garrison()
                    .map_or(Ref::to(CACHES), |garrison| garrison.cache_table.clone()),
                _ => return Ok(Some(entry.clone())),
            };
            entries = &self.library.get(&table)?.entries;
            last_table = Some(table);
        }
        fail!(
            "the table \"{}\" leads back to itself",
            last_table.unwrap_or_default()
        )
    }

    pub(super) fn roll_table(&self, table: &Ref<Table>, rng: &mut Rng) -> Result<Option<Entry>> {
        self.roll(
            &Reference::placing(Placement::Table(table.clone())).place,
            rng,
        )
    }

    /// Puts a rolled entry on one cell. `how` gives the state, formation and affix of creatures.
    pub(super) fn place(
        &self,
        level: &mut Level,
        entry: &Entry,
        at: Pos,
        how: &Reference,
        rng: &mut Rng,
    ) -> Result<()> {
        match &entry.what {
            Placement::Creature(species) => {
                self.library.get(species)?;
                let preset = &self.blueprint.preset;
                let elite_chance =
                    self.library.get(&preset.rules)?.elite_chance * f64::from(preset.depth - 1);
                let rolled_elite = rng
                    .pick(&Affix::ALL)
                    .copied()
                    .filter(|_| rng.chance(elite_chance));
                let squad = Squad {
                    count: entry
                        .squad
                        .as_ref()
                        .map_or(1, |size| rng.between(size.least, size.most)),
                    formation: how
                        .formation
                        .unwrap_or(Formation::ALL[rng.below(Formation::ALL.len())]),
                    // A reference that fixes the formation has fixed the whole squad.
                    elite: how
                        .elite
                        .or(rolled_elite.filter(|_| how.formation.is_none())),
                    ..Squad::lone(how.state)
                };
                level
                    .objects
                    .push(Object::creature(species.name(), at, squad));
            }
            Placement::Feature(feature) => {
                let kind = self.library.get(feature)?.role.into();
                level
                    .objects
                    .push(Object::new(kind, feature.name(), vec![at]));
            }
            Placement::Portal(preset) => {
                level
                    .objects
                    .push(Object::new(ObjectKind::Portal, preset.name(), vec![at]))
            }
            Placement::Exit => level.exits.push(at),
            Placement::Nothing | Placement::Start | Placement::Table(_) | Placement::Cache => {}
        }
        Ok(())
    }

    /// Places a prefab's machines and rolls its script, from the streams under `stream`.
    pub(super) fn furnish(
        &self,
        level: &mut Level,
        prefab: &Prefab,
        origin: Pos,
        stream: &str,
    ) -> Result<Marks> {
        level.install_machines(prefab, origin, self.library);
        let mut marks = Marks::default();
        let patches = prefab.script.patches();
        let mut cells_of: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
        prefab
            .script
            .marks()
            .for_each(|(pos, letter)| cells_of.entry(letter).or_default().push(pos + origin));
        marks.access = cells_of.get(&ACCESS).map(|cells| cells[0]);
        let appears = self.choose_in_groups(prefab, &patches, stream);
        // A stream to a letter, so that painting one letter does not reshuffle the others.
        let mut streams: BTreeMap<char, Rng> = BTreeMap::new();
        for ((letter, cells), _) in patches.iter().zip(appears).filter(|&(_, appears)| appears) {
            let Some(reference) = prefab.refs.get(letter) else {
                continue;
            };
            let rng = streams
                .entry(*letter)
                .or_insert_with(|| Rng::new(self.seed, &format!("{stream}/{letter}")));
            if !rng.chance(reference.chance) {
                continue;
            }
            let placed = || cells.iter().map(|&cell| cell + origin);
            placed()
                .filter(|_| reference.mist)
                .for_each(|pos| level.mist.set(pos, true));
            level
                .triggers
                .extend(reference.triggers.iter().map(|trigger| PlacedTrigger {
                    on: trigger.on,
                    cells: placed().collect(),
                    effect: trigger.effect,
                    targets: cells_of.get(&trigger.target).cloned().unwrap_or_default(),
                }));
            let Some(entry) = self.roll(&reference.place, rng)? else {
                continue;
            };
            let first_new = level.objects.len();
            for &cell in cells
                .iter()
                .filter(|&&cell| prefab.machines.at(cell) == Layer::BLANK)
            {
                if level.is_walkable(cell + origin) {
                    marks.start = marks
                        .start
                        .or((entry.what == Placement::Start).then_some(cell + origin));
                    self.place(level, &entry, cell + origin, reference, rng)?;
                }
            }
            for object in &mut level.objects[first_new..] {
                object.held = is_held(prefab, *letter);
                assign_route(object, &reference.route, &cells_of);
            }
        }
        if prefab.mist {
            prefab
                .size()
                .cells()
                .for_each(|cell| level.mist.set(cell + origin, true));
        }
        Ok(marks)
    }

    /// For each patch, whether it is outside all groups or the one picked from its own.
    fn choose_in_groups(
        &self,
        prefab: &Prefab,
        patches: &[(char, Vec<Pos>)],
        stream: &str,
    ) -> Vec<bool> {
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, (letter, _)) in patches.iter().enumerate() {
            if let Some(reference) = prefab
                .refs
                .get(letter)
                .filter(|reference| !reference.group.is_empty())
            {
                groups.entry(&reference.group).or_default().push(index);
            }
        }
        let mut appears = vec![true; patches.len()];
        for (group, members) in groups {
            let winner =
                Rng::new(self.seed, &format!("{stream}/group/{group}")).below(members.len());
            members
                .iter()
                .enumerate()
                .for_each(|(place, &index)| appears[index] = place == winner);
        }
        appears
    }
}

/// Whether some trigger spawns what a letter places.
fn is_held(prefab: &Prefab, letter: char) -> bool {
    let mut triggers = prefab
        .refs
        .values()
        .flat_map(|reference| &reference.triggers);
    triggers.any(|trigger| trigger.effect == Response::Spawn && trigger.target == letter)
}

/// Sends a creature to the nearest cell of each letter of a route in turn, and home again.
fn assign_route(object: &mut Object, route: &str, cells_of: &BTreeMap<char, Vec<Pos>>) {
    let home = object.at();
    let Some(squad) = &mut object.squad else {
        return;
    };
    for cells in route.chars().filter_map(|letter| cells_of.get(&letter)) {
        let from = squad.route.last().copied().unwrap_or(home);
        squad
            .route
            .extend(cells.iter().min_by_key(|cell| cell.distance_squared(from)));
    }
    if !squad.route.is_empty() {
        if squad.route.last() != Some(&home) {
            squad.route.push(home);
        }
        if squad.stance == Stance::Wandering {
            squad.stance = Stance::Patrolling;
        }
    }
}
