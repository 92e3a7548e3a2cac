//! Presets: everything that can be generated and played.

use super::field::{SHARE, Style, choice, record, span};
use super::passes::{Mist, Pass, Step};
use super::shape_metric::ShapeMetric;
use super::{
    Crawl, CustomField, Dungeon, GarrisonRules, Gimmick, Horde, Kept, Palette, Party, Plane,
    Prefab, Ref, Rgb, Rules, Sheet, Siege, Table, Tile, Tower, Values, Waves, World,
};
use crate::error::Result;
use crate::grid::{Pos, Size};
use crate::limits::MAP_SIDE;

/// The table that `Cache` rolls on where no garrison names one.
pub const CACHES: &str = "caches";

/// What a preset names if its file does not say. A project that has no asset of such a name lends
/// its first of that kind.
pub const DEFAULT_PALETTE: &str = "dungeon";
pub const DEFAULT_PARTY: &str = "wanderers";
pub const DEFAULT_RULES: &str = "standard";

record! {
    /// How a map is made, how it looks, and which rules it is played by.
    pub struct Preset stored [map] {
        /// What this place is.
        notes: String = String::new(), "Notes", Style::Lines;
        /// How deep it lies. Tables and creatures follow it.
        depth: i32 = 1, "Depth", span(1, 99, "");
        /// The sprites and colours of its terrain.
        palette: Ref<Palette> = Ref::to(DEFAULT_PALETTE), "Palette";
        /// What lies where no picture falls. With none, it is the palette's.
        backdrop: Option<Rgb> = None, "Backdrop";
        /// A tile sheet of your own, which replaces the art of whatever it names.
        sheet: Option<Ref<Sheet>> = None, "Tile sheet";
        /// Who plays it, unless the play pane picks another kit.
        party: Ref<Party> = Ref::to(DEFAULT_PARTY), "Party";
        /// The numbers of the turn loop.
        rules: Ref<Rules> = Ref::to(DEFAULT_RULES), "Rule book";
        /// How the map is made.
        map: Layout = Layout::default(), "Map", Style::Inline;
        /// Exhaustion, mist, scouting and battles on a clock.
        crawl: Option<Crawl> = None, "Mist crawl";
        /// Checkpoints, relays, locking exits and security.
        garrison: Option<GarrisonRules> = None, "Garrison rules";
        /// Waves that follow one another for as long as the party lives.
        horde: Option<Horde> = None, "Horde";
        /// Attackers in ones, pairs, packs, spreads and streams. With a horde, these are its waves.
        waves: Option<Waves> = None, "Shaped waves";
        /// Mist over any kind of map, as a region's Mist pass lays it. It tempts only under the mist crawl.
        mist: Option<Mist> = None, "Mist";
        /// Wind, currents, fire and other ways in which the map itself takes part in play.
        gimmicks: Vec<Gimmick> = Vec::new(), "Gimmicks";
        /// Denizens, sites, a shop, an inn and a way out. Without these, a themed map is a wilderness.
        plane: Option<Plane> = None, "Plane";
        /// The interplanar tower. It stands in this plane, or in every region and plane of this world.
        tower: Option<Tower> = None, "Tower";
        /// Values that it has as a whole, for your own game to read.
        fields: Vec<CustomField> = Vec::new(), "Fields", Style::Hidden;
        /// Its values for those fields, where they are not the defaults.
        values: Values = Values::default(), "Values", Style::Hidden;
        /// The files that the editor's "Export again" writes.
        exports: Vec<RememberedExport> = Vec::new(), "Exports";
    }

    pub struct RememberedExport terse [file] {
        /// From the project's folder. Its extension chooses the format.
        file: String = String::new(), "File";
        /// How many seeds are written, from the open one on.
        seeds: i32 = 1, "Seeds", span(1, 100_000, "");
        /// The side of a cell.
        tile_size: i32 = 16, "Tile size", span(1, 256, "px");
        /// It is drawn in glyphs.
        ascii: bool = false, "ASCII";
        /// A map file has the art too.
        art: bool = false, "With art";
        /// What is drawn over a PNG, by the names that the command line takes.
        overlays: Vec<String> = Vec::new(), "Overlays";
        /// A PNG has a legend under it.
        legend: bool = false, "Legend";
    }

    /// A map that a list of passes carves out of solid wall.
    pub struct Region {
        /// The width of the map, its border included.
        width: i32 = 80, "Width", span(5, MAP_SIDE, "cells");
        /// The height of the map, its border included.
        height: i32 = 50, "Height", span(5, MAP_SIDE, "cells");
        /// Cells that are the same on every seed. The rest grows round them.
        kept: Vec<Kept> = Vec::new(), "Kept";
        /// They run from the top down, but those that fill the map wait for all that shape it.
        passes: Vec<Step> = Vec::new(), "Passes", Style::Inline;
        /// A map that misses one of these is rolled again.
        constraints: Vec<Constraint> = Vec::new(), "Constraints";
        /// How many maps are rolled before giving up.
        tries: i32 = 20, "Tries", span(1, 200, "");
    }

    pub struct Constraint {
        /// What is measured.
        metric: ShapeMetric = ShapeMetric::Openness, "Measure", Style::Inline;
        /// The smallest value that passes. Openness is a share, from 0 to 1.
        least: f64 = 0.0, "At least", span(0, 10_000_000, "");
        /// The largest value that passes. With none, there is no upper bound.
        most: Option<f64> = None, "At most", span(0, 10_000_000, "");
        /// The bounds are for a map of this many cells, and scale with the map: counts by its area, and a path's length by
        /// its side. With none, they are the same at every size.
        cells: Option<i32> = None, "For a map of", span(1, MAP_SIDE * MAP_SIDE, "cells");
        /// A map of more cells than this is not held to it.
        up_to: Option<i32> = None, "Only up to", span(1, MAP_SIDE * MAP_SIDE, "cells");
    }

    /// Four quarters, drawn by weight and turned to fit.
    pub struct Garrison {
        /// The pool is every quarter with one of these tags, or every quarter if there are none.
        tags: Vec<String> = Vec::new(), "Pool tags";
        /// Makes the quarters with a tag more or less common here.
        favour: Vec<Favour> = Vec::new(), "Weights by tag";
        /// So many of the four quarters have a tag, and the others do not.
        quota: Option<Quota> = None, "Quota";
        /// Each quarter may also be mirrored on the diagonal through the hub.
        mirror: bool = false, "Mirroring";
        /// How many squads walk between the hub and the access points.
        patrols: i32 = 2, "Patrols", span(0, 12, "");
        /// Who patrols.
        patrol_table: Ref<Table> = Ref::to("garrison-patrols"), "Patrol table";
        /// What waits in each checkpoint.
        checkpoint_table: Ref<Table> = Ref::to("checkpoints"), "Checkpoint table";
        /// What each cache holds.
        cache_table: Ref<Table> = Ref::to(CACHES), "Cache table";
        /// The quarter that the party enters by. With none, it is rolled.
        entry: Option<Corner> = None, "Entered by";
        /// The north-west position.
        north_west: Slot = Slot::default(), "North-west", Style::Hidden;
        /// The north-east position.
        north_east: Slot = Slot::default(), "North-east", Style::Hidden;
        /// The south-east position.
        south_east: Slot = Slot::default(), "South-east", Style::Hidden;
        /// The south-west position.
        south_west: Slot = Slot::default(), "South-west", Style::Hidden;
    }

    pub struct Quota {
        /// The quarters that it counts, pinned ones too.
        tag: String = "generator".to_owned(), "Tag";
        /// How many of them each garrison has, as far as its pins allow.
        count: i32 = 1, "Exactly", span(0, 4, "quarters");
    }

    pub struct Favour {
        /// The quarters that it applies to.
        tag: String = String::new(), "Tag";
        /// Their weight here, as a percentage of their own.
        percent: i32 = 100, "Weight", span(0, 1000, "%");
    }

    pub struct Slot {
        /// The quarter that always stands here.
        pin: Option<Ref<Prefab>> = None, "Pinned to";
        /// Changing this draws this position again and leaves the other three.
        roll: i32 = 0, "Roll", span(0, 1_000_000, "");
    }

    /// One closed room with pillars, and a spawn queue in its corners.
    pub struct Arena {
        /// The width, counting the ring of wall.
        width: i32 = 19, "Width", span(7, MAP_SIDE, "cells");
        /// The height, counting the ring of wall.
        height: i32 = 13, "Height", span(7, MAP_SIDE, "cells");
        /// The chance that an inner cell becomes a pillar.
        pillar_chance: f64 = 1.0 / 9.0, "Pillars", SHARE;
        /// How far from each anchor the floor is kept clear. Those cells are the spawn queue.
        clearance: i32 = 2, "Clearance", span(0, 12, "cells");
        /// What pillars are made of.
        pillar: Ref<Tile> = Ref::to("pillar"), "Pillar tile";
        /// The play pane shows only what the party sees. Otherwise the whole arena is lit.
        dark: bool = false, "Dark";
        /// Cells that always have a pillar.
        raised: Vec<Pos> = Vec::new(), "Raised by hand", Style::Hidden;
        /// Cells that never have one.
        razed: Vec<Pos> = Vec::new(), "Razed by hand", Style::Hidden;
    }

    pub struct Painted {
        /// The Level prefab that is the map.
        prefab: Ref<Prefab> = Ref::default(), "Prefab";
    }
}

choice! {
    pub enum Layout {
        /// Carved by passes.
        Region(Region) = "Region",
        /// Assembled from four quarters.
        Garrison(Garrison) = "Garrison",
        /// One room with a spawn queue.
        Arena(Arena) = "Arena",
        /// Painted by hand.
        Level(Painted) = "Painted level",
        /// A round field where shaped waves are tested against an automatic defender.
        Siege(Siege) = "Siege",
        /// Places made from other presets, joined by exits and portals.
        World(World) = "World",
        /// Painted rooms, laid out along a graph.
        Dungeon(Dungeon) = "Dungeon",
    }

    #[derive(Copy, Eq)]
    pub enum Corner {
        /// The top left quarter.
        NorthWest = "North-west",
        /// The top right quarter.
        NorthEast = "North-east",
        /// The bottom right quarter.
        SouthEast = "South-east",
        /// The bottom left quarter.
        SouthWest = "South-west",
    }


}

impl Layout {
    /// The size of its maps, where the parameters alone give it.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Region(region) => Some(region.size()),
            Self::Arena(arena) => Some(arena.size()),
            _ => None,
        }
    }

    #[cfg(feature = "authoring")]
    pub fn steps(&self) -> &[Step] {
        match self {
            Self::Region(region) => &region.passes,
            Self::Dungeon(dungeon) => &dungeon.passes,
            _ => &[],
        }
    }

    pub fn region(&self) -> Option<&Region> {
        if let Self::Region(region) = self {
            Some(region)
        } else {
            None
        }
    }

    #[cfg(feature = "authoring")]
    pub fn dungeon(&self) -> Option<&Dungeon> {
        if let Self::Dungeon(dungeon) = self {
            Some(dungeon)
        } else {
            None
        }
    }

    pub fn garrison(&self) -> Option<&Garrison> {
        if let Self::Garrison(garrison) = self {
            Some(garrison)
        } else {
            None
        }
    }
}

impl Preset {
    /// Whether a preset's map can have the prefab of this name in it.
    #[cfg(feature = "authoring")]
    pub(crate) fn uses(&self, name: &str, prefab: &super::Prefab) -> bool {
        match &self.map {
        Layout::Level(painted) => painted.prefab.name() == name,
        Layout::Garrison(garrison) if prefab.role == super::Role::Quarter => {
            let mut pins = garrison
                .slots()
                .into_iter()
                .filter_map(|slot| slot.pin.as_ref());
            prefab.matches(&garrison.tags) || pins.any(|pin| pin.name() == name)
        }
        Layout::Dungeon(dungeon) if prefab.role == super::Role::Room => dungeon.draws(prefab),
        Layout::Region(region) if region.sketches().chain(region.kept_prefabs()).any(|named| named.name() == name) => true,
        Layout::Region(region) if prefab.role == super::Role::Room => region.passes.iter().any(|step| {
            !step.muted
                && matches!(&step.pass, Pass::Stamps(stamps) if prefab.matches(&stamps.tags))
        }),
        _ => false,
    }
    }

    /// The prefabs that are stored in it.
    pub(crate) fn own_prefabs(&self) -> Vec<&Prefab> {
        match &self.map {
            Layout::Region(region) => region.kept.iter().flat_map(|kept| &kept.cells).collect(),
            Layout::Dungeon(dungeon) => dungeon
                .rooms
                .iter()
                .flat_map(|room| &room.pin)
                .flat_map(|pin| &pin.cells)
                .collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn own_prefabs_mut(&mut self) -> Vec<&mut Prefab> {
        match &mut self.map {
            Layout::Region(region) => region
                .kept
                .iter_mut()
                .flat_map(|kept| &mut kept.cells)
                .collect(),
            Layout::Dungeon(dungeon) => dungeon
                .rooms
                .iter_mut()
                .flat_map(|room| &mut room.pin)
                .flat_map(|pin| &mut pin.cells)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Squares off its own prefabs as they were typed.
    pub(super) fn settle(&mut self) -> Result<()> {
        self.own_prefabs_mut()
            .into_iter()
            .try_for_each(|prefab| prefab.settle().map_err(|error| error.within("cells")))
    }

    pub fn world(&self) -> Option<&World> {
        if let Layout::World(world) = &self.map {
            Some(world)
        } else {
            None
        }
    }

    /// Whether playing it crosses maps, or may.
    pub fn is_journey(&self) -> bool {
        self.world().is_some() || self.plane.is_some()
    }
}

impl Region {
    /// A small cave of plain wall and floor, with a start and an exit.
    #[cfg(feature = "authoring")]
    pub fn plain_cave() -> Self {
        use super::passes::{Caves, Connect, Ends};

        Self::of_passes([
            Pass::Caves(Caves::default()),
            Pass::Connect(Connect::default()),
            Pass::Ends(Ends::default()),
        ])
    }

    /// A small one.
    pub fn of_passes(passes: impl IntoIterator<Item = Pass>) -> Self {
        Self {
            width: 48,
            height: 32,
            passes: passes
                .into_iter()
                .map(|pass| Step { pass, muted: false })
                .collect(),
            ..Self::default()
        }
    }

    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The prefabs that its passes sample.
    pub fn sketches(&self) -> impl Iterator<Item = &Ref<Prefab>> {
        self.passes.iter().filter_map(|step| match &step.pass {
            Pass::Sample(sample) if !step.muted => Some(&sample.prefab),
            _ => None,
        })
    }

    #[cfg(feature = "authoring")]
    fn kept_prefabs(&self) -> impl Iterator<Item = &Ref<Prefab>> {
        self.kept.iter().filter_map(|kept| kept.prefab.as_ref())
    }
}

impl Arena {
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }
}

impl Garrison {
    /// North-west first, clockwise.
    pub fn slots(&self) -> [&Slot; 4] {
        [
            &self.north_west,
            &self.north_east,
            &self.south_east,
            &self.south_west,
        ]
    }

    pub fn slots_mut(&mut self) -> [&mut Slot; 4] {
        [
            &mut self.north_west,
            &mut self.north_east,
            &mut self.south_east,
            &mut self.south_west,
        ]
    }
}

impl Constraint {
    pub fn applies_to(&self, size: Size) -> bool {
        self.up_to.is_none_or(|cells| size.area() <= cells as usize)
    }

    /// What its bounds are multiplied by on a map of this size.
    pub fn scale(&self, size: Size) -> f64 {
        let areas = self
            .cells
            .map_or(1.0, |cells| size.area() as f64 / f64::from(cells));
        match self.metric {
            ShapeMetric::Openness | ShapeMetric::CorridorWidth => 1.0,
            ShapeMetric::PathLength => areas.sqrt(),
            ShapeMetric::Loops | ShapeMetric::DeadEnds | ShapeMetric::ChokePoints => areas,
        }
    }
}
