//! Content and a seed in, a level out.

mod arena;
mod draft;
mod dungeon;
mod encounter;
mod garrison;
mod painted;
mod passes;
mod populate;
mod region;
#[cfg(feature = "authoring")]
mod rolls;
mod tables;
#[cfg(test)]
mod tests;
mod to_prefab;
mod to_values;
mod values;
mod variation;
mod world;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(feature = "authoring")]
pub use arena::clearance_zones;
#[cfg(feature = "gui")]
pub use dungeon::{diagram_points, whole_mission};
pub use encounter::{Encounter, strength};
#[cfg(feature = "authoring")]
pub use passes::stamps::barred_cells;
#[cfg(feature = "gui")]
pub use region::stages;
#[cfg(feature = "authoring")]
pub use rolls::{Roll, Roller};
#[cfg(feature = "authoring")]
pub use tables::check_table;
pub use to_prefab::level_to_prefab;
#[cfg(feature = "gui")]
pub use to_prefab::without_additions;
#[cfg(feature = "authoring")]
pub use variation::{
    Choice, Dice, Outcome, SeededDice, Spot, Variant, Variation, faults as variation_faults,
};

use self::passes::landscape;
use crate::content::passes::{Ends, Pass, Sample};
use crate::content::{
    Asset, Garrison, GarrisonRules, Id, Kind, Layout, Library, Opening, Painted, Placement, Prefab,
    Preset, Ref, Region, Role, field,
};
use crate::error::{Error, Result, fail};
use crate::grid::Grid;
use crate::level::{Fields, Legend, Level, NoPointers, TileId};
use crate::limits::MAP_SIDE;
use crate::progress::Progress;
use crate::random::Rng;
use crate::reach::{Abilities, Ground};

/// A preset together with the content that it draws on: all that is needed to generate and play.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) library: Library,
    pub(crate) name: String,
    pub(crate) preset: Arc<Preset>,
    /// The file that errors name.
    file: PathBuf,
}

impl Blueprint {
    pub(crate) fn new(library: &Library, name: &str, preset: Arc<Preset>) -> Self {
        let file = library.file(&Id::new(Kind::Preset, name));
        Self {
            library: library.clone(),
            name: name.to_owned(),
            preset,
            file,
        }
    }

    /// The blueprint of a preset, or of the map that shows a prefab in use.
    pub(crate) fn of(library: &Library, id: &Id) -> Result<Self> {
        match library.asset(id)? {
            Asset::Preset(preset) => Ok(Self::new(library, &id.name, preset.clone())),
            Asset::Prefab(prefab) => {
                let preset = Arc::new(preset_around(library, &id.name, prefab));
                Ok(Self {
                    file: library.file(id),
                    ..Self::new(library, &id.name, preset)
                })
            }
            other => {
                let cause = format!(
                    "this is a {}; only presets and prefabs make maps",
                    other.kind().noun()
                );
                Err(Error::new(cause).in_file(library.file(id)))
            }
        }
    }

    /// Sets a parameter by the key that `undercroft list PRESET` shows.
    ///
    /// # Errors
    /// If there is no such key, or the value does not suit it. Nothing is changed then.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut preset = Preset::clone(&self.preset);
        field::set(&mut preset, key, value)?;
        self.preset = Arc::new(preset);
        Ok(())
    }

    /// Sets the size of a region or an arena.
    ///
    /// # Errors
    /// If the map takes its size from something else, or this one is too small or too large.
    pub fn resize(&mut self, width: u64, height: u64) -> Result<()> {
        let least = match &self.preset.map {
            Layout::Region(_) => 5,
            Layout::Arena(_) => 7,
            Layout::Siege(_) => {
                fail!("a siege takes its size from its radius; try --set radius=12")
            }
            Layout::Dungeon(_) => fail!(
                "a dungeon is as large as its rooms make it; if it is grown, try --set grown.size=30"
            ),
            Layout::World(_) => {
                fail!("a world takes the size of each place from that place's preset")
            }
            Layout::Garrison(_) | Layout::Level(_) => {
                fail!("this map takes its size from what is painted")
            }
        };
        if width.min(height) < least {
            fail!("this is too small; the smallest is {least}×{least}");
        }
        if width.max(height) > MAP_SIDE as u64 {
            fail!("this is too large; the limit for a map is {MAP_SIDE}×{MAP_SIDE}");
        }
        self.set("width", &width.to_string())?;
        self.set("height", &height.to_string())
    }

    /// For after a run of [`Self::set`], each of which sees only its own value.
    ///
    /// # Errors
    /// If the least of some range is now above its most.
    pub fn check_ranges(&self) -> Result<()> {
        match field::inverted_ranges(&mut Preset::clone(&self.preset)).pop() {
            Some(cause) => Err(self.attach_file(Error::new(cause))),
            None => Ok(()),
        }
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn preset_mut(&mut self) -> &mut Preset {
        Arc::make_mut(&mut self.preset)
    }

    /// Makes the map of a seed. The same seed gives the same map on every platform.
    ///
    /// # Errors
    /// If the preset names something that the project lacks, or cannot meet its own constraints.
    pub fn generate(&self, seed: u64) -> Result<Level> {
        self.generate_with_progress(seed, &Progress::default())
    }

    pub(crate) fn generate_with_progress(&self, seed: u64, progress: &Progress) -> Result<Level> {
        if self.preset.is_journey() {
            self.first_map(seed, progress)
        } else {
            // Only a plane or a world has sites to put anywhere.
            let mut level = self.bare_map(seed, progress)?;
            level.sites.clear();
            Ok(level)
        }
    }

    /// The map as its layout makes it, without what a world or a plane adds.
    fn bare_map(&self, seed: u64, progress: &Progress) -> Result<Level> {
        if let Some(error) = self.preset.value_faults().into_iter().next() {
            return Err(self.attach_file(error));
        }
        let mut level = self.run(seed, |context| match &self.preset.map {
            Layout::Region(region) => region::generate(context, region, progress),
            Layout::Garrison(garrison) => garrison::generate(context, garrison),
            Layout::Arena(arena) => arena::generate(context, arena),
            Layout::Level(painted) => painted::generate(context, painted),
            Layout::Dungeon(dungeon) => dungeon::generate(context, dungeon, progress),
            Layout::Siege(siege) => Ok(arena::siege_field(context, siege)),
            Layout::World(_) => Err(Error::new("a world is not one map")),
        })?;
        level.fill_in_defaults(&self.library);
        if self
            .preset
            .garrison
            .as_ref()
            .is_some_and(|rules| rules.needs_generator)
            && !level.has_generator(&self.library)
        {
            for at in level
                .where_tile(|tile| tile.opening == Opening::Phase)
                .iter()
            {
                Arc::make_mut(&mut level.terrain)[at] = TileId::FLOOR;
            }
        }
        if let Some(mist) = &self.preset.mist {
            let mut rng = Rng::new(seed, "mist");
            level.mist = &level.mist | &landscape::mist(mist, level.size(), &mut rng);
        }
        Ok(level)
    }

    /// Like [`Self::generate`], but a garrison is shown even if a quarter of it is unsound.
    #[cfg(feature = "gui")]
    pub(crate) fn generate_unchecked(&self, seed: u64) -> Result<Level> {
        match &self.preset.map {
            Layout::Garrison(garrison) => {
                self.run(seed, |context| garrison::assemble(context, garrison))
            }
            _ => self.generate(seed),
        }
    }

    /// A prefab's terrain and machines in this blueprint's art, with nothing rolled.
    #[cfg(feature = "authoring")]
    pub(crate) fn as_painted(&self, prefab: &Prefab) -> Result<Level> {
        self.run(0, |context| {
            Ok(context.label(Level::as_painted(prefab, context.library, &context.legend)))
        })
    }

    /// Calls a generator, and names the file at fault if it fails.
    fn run<T>(
        &self,
        seed: u64,
        make: impl FnOnce(&GeneratorContext<'_>) -> Result<T>,
    ) -> Result<T> {
        let context = GeneratorContext {
            blueprint: self,
            library: &self.library,
            legend: Arc::new(Legend::of(&self.library)?),
            seed,
        };
        make(&context).map_err(|error| self.attach_file(error))
    }

    /// Names the file of an error. A name that means nothing is reported with the file and key
    /// that hold it.
    pub(crate) fn attach_file(&self, error: Error) -> Error {
        // This preset may differ from the library's, or not be in it at all.
        let id = Id::new(Kind::Preset, &self.name);
        let mut library = self.library.clone();
        library.insert(&self.name, Asset::Preset(self.preset.clone()));
        library.set_file(id.clone(), self.file.clone());
        let unknown_name = library.with_dependencies([id]).err();
        unknown_name.unwrap_or(error).in_file(&self.file)
    }
}

/// The preset that shows a prefab: a garrison around a quarter, a region grown from a sketch, or the
/// prefab as the whole map.
fn preset_around(library: &Library, name: &str, prefab: &Prefab) -> Preset {
    let chosen: Option<&Preset> = prefab
        .preset
        .as_ref()
        .and_then(|preset| library.get(preset).ok())
        .map(Arc::as_ref);
    if prefab.role == Role::Sketch {
        if let Some((_, sampling)) = sampling_preset(library, name) {
            return sampling.clone();
        }
        let sample = Sample {
            prefab: Ref::to(name),
            ..Sample::default()
        };
        let map = Layout::Region(Region::of_passes([
            Pass::Sample(sample),
            Pass::Ends(Ends::default()),
        ]));
        return Preset {
            map,
            ..chosen.cloned().unwrap_or_else(|| library.plain_preset())
        };
    }
    if prefab.role != Role::Quarter {
        let map = Layout::Level(Painted {
            prefab: Ref::to(name),
        });
        let mut preset = Preset {
            map,
            ..chosen.cloned().unwrap_or_else(|| library.plain_preset())
        };
        // One site of a plane has no room for the others, or for the plane's shop and ways.
        let mut entries = prefab.refs.values().flat_map(|reference| &reference.place);
        if prefab.role == Role::Room && entries.any(|entry| entry.what == Placement::Site) {
            (preset.plane, preset.tower) = (None, None);
        }
        return preset;
    }
    let (mut preset, mut garrison) = garrison_for(library, prefab, chosen);
    for slot in garrison.slots_mut() {
        slot.pin = None;
    }
    garrison.north_west.pin = Some(Ref::to(name));
    preset.map = Layout::Garrison(garrison);
    preset
}

/// A preset that samples a prefab: the one that the prefab plays as, if that does.
pub fn sampling_preset<'a>(library: &'a Library, name: &str) -> Option<(&'a str, &'a Preset)> {
    let chosen = library.find::<Prefab>(name)?.preset.as_ref().map(Ref::name);
    let samples = |preset: &Preset| {
        preset
            .map
            .region()
            .is_some_and(|region| region.sketches().any(|sketch| sketch.name() == name))
    };
    let all = library
        .all::<Preset>()
        .map(|(name, preset)| (name, preset.as_ref()));
    all.filter(|(_, preset)| samples(preset))
        .min_by_key(|&(name, _)| Some(name) != chosen)
}

/// The garrison to show a quarter in, with its preset: the one that the quarter chose, or one
/// whose tags it matches, or any, or the default.
fn garrison_for(
    library: &Library,
    quarter: &Prefab,
    chosen: Option<&Preset>,
) -> (Preset, Garrison) {
    if let Some(preset) = chosen
        && let Some(garrison) = preset.map.garrison()
    {
        return (preset.clone(), garrison.clone());
    }
    let garrisons = || {
        library
            .all::<Preset>()
            .filter_map(|(_, preset)| Some((preset, preset.map.garrison()?)))
    };
    let matching = garrisons().find(|(_, garrison)| quarter.matches(&garrison.tags));
    if let Some((preset, garrison)) = matching.or_else(|| garrisons().next()) {
        return (Preset::clone(preset), garrison.clone());
    }
    let preset = Preset {
        garrison: Some(GarrisonRules::default()),
        ..library.plain_preset()
    };
    (preset, Garrison::default())
}

/// What every generator is handed.
#[derive(Clone)]
struct GeneratorContext<'a> {
    blueprint: &'a Blueprint,
    library: &'a Library,
    legend: Arc<Legend>,
    seed: u64,
}

impl GeneratorContext<'_> {
    /// Terrain, labelled with where it came from.
    fn level(&self, terrain: Grid<TileId>) -> Level {
        self.label(Level::bare(self.legend.clone(), terrain))
    }

    /// A prefab's terrain, as a level of its own.
    fn terrain_of(&self, prefab: &Prefab) -> Level {
        self.level(Grid::from_fn(prefab.size(), |pos| {
            self.legend.tile_in(prefab, pos)
        }))
    }

    /// A level as the preset's own party finds it.
    fn ground<'b>(&self, level: &'b Level) -> Ground<'b> {
        Ground::new(
            level,
            self.library,
            Abilities::of(&self.blueprint.preset, self.library),
        )
    }

    /// Notes on a level the preset and seed that made it, and the art that it is drawn in.
    fn label(&self, level: Level) -> Level {
        let Blueprint { name, preset, .. } = self.blueprint;
        Level {
            preset: name.clone(),
            seed: self.seed,
            depth: preset.depth,
            palette: preset.palette.clone(),
            sheet: preset.sheet.clone(),
            backdrop: preset.backdrop,
            fields: Fields::resolve(&preset.fields, &preset.values, &mut NoPointers),
            ..level
        }
    }
}
