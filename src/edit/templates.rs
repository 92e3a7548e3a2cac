//! What a new asset starts as.

use std::sync::Arc;

use super::pointing::door_glyphs;
use crate::content::field::{Reflect, names_in};
use crate::content::passes::{Caves, Connect, Ends, Noise, Pass, Squads, Step};
use crate::content::{
    ACCESS, Arena, Asset, Dungeon, DungeonLink, DungeonRoom, FLOOR_GLYPH, Function, Garrison,
    GarrisonRules, Horde, Kind, Layer, Layout, Library, Machine, Place, Placement, Plane, Pool,
    Prefab, Preset, QUARTER_SIDES, Ref, Reference, Region, Role, Siege, WALL, WALL_GLYPH, Waves,
    World,
};
use crate::grid::{Pos, Rect, Size};

/// The assets that the editor can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewAsset {
    Quarter,
    /// A quarter that is solid wall.
    BlankQuarter,
    Room,
    Level,
    Sketch,
    Region,
    Dungeon,
    Garrison,
    Arena,
    Siege,
    Plane,
    World,
    Asset(Kind),
}

impl NewAsset {
    pub fn all() -> impl Iterator<Item = Self> {
        let assets = Kind::ALL
            .iter()
            .filter(|kind| !matches!(kind, Kind::Preset | Kind::Prefab))
            .map(|&kind| Self::Asset(kind));
        [
            Self::Quarter,
            Self::BlankQuarter,
            Self::Room,
            Self::Level,
            Self::Sketch,
            Self::Region,
            Self::Dungeon,
            Self::Garrison,
            Self::Arena,
            Self::Siege,
            Self::Plane,
            Self::World,
        ]
        .into_iter()
        .chain(assets)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Quarter => "quarter",
            Self::BlankQuarter => "blank quarter",
            Self::Room => "room",
            Self::Level => "level",
            Self::Sketch => "sketch",
            Self::Region => "region",
            Self::Dungeon => "dungeon",
            Self::Garrison => "garrison",
            Self::Arena => "arena",
            Self::Siege => "siege",
            Self::Plane => "plane",
            Self::World => "world",
            Self::Asset(kind) => kind.noun(),
        }
    }

    /// The heading that it is listed under.
    pub fn group(self) -> &'static str {
        match self.kind() {
            Kind::Prefab => "Painted",
            Kind::Preset => "Generated",
            Kind::Tile
            | Kind::Machine
            | Kind::Species
            | Kind::Feature
            | Kind::Template
            | Kind::Table => "Things",
            Kind::Palette | Kind::Sprite | Kind::Sheet => "Art",
            Kind::Party | Kind::Rules | Kind::ImportLegend => "Other",
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Quarter | Self::BlankQuarter | Self::Room | Self::Level | Self::Sketch => {
                Kind::Prefab
            }
            Self::Region
            | Self::Dungeon
            | Self::Garrison
            | Self::Arena
            | Self::Siege
            | Self::Plane
            | Self::World => Kind::Preset,
            Self::Asset(kind) => kind,
        }
    }

    pub fn make(self, library: &Library) -> Asset {
        let preset = |preset| for_project(preset, library).into();
        match self {
            Self::Quarter => quarter(library).into(),
            Self::BlankQuarter => blank_quarter(quarter_side(library)).into(),
            Self::Room => room(library).into(),
            Self::Level => level().into(),
            Self::Sketch => sketch().into(),
            Self::Region => preset(region()),
            Self::Dungeon => preset(dungeon(library)),
            Self::Garrison => preset(garrison()),
            Self::Arena => preset(arena()),
            Self::Siege => preset(siege()),
            Self::Plane => preset(plane()),
            Self::World => preset(world(library)),
            Self::Asset(kind) => with_free_glyph(Asset::new(kind), library),
        }
    }

    /// A kind of asset that it cannot work without, and that the project has none of.
    pub fn lacks(self, library: &Library) -> Option<Kind> {
        let needs = match self {
            Self::Quarter | Self::BlankQuarter => Self::Garrison.make(library),
            Self::Asset(_) => return None,
            _ => self.make(library),
        };
        needs
            .references()
            .into_iter()
            .map(|(_, id)| id)
            .find(|id| !library.contains(id))
            .map(|id| id.kind)
    }
}

/// Gives a new or duplicated tile or machine a glyph that no other has.
pub fn with_free_glyph(mut asset: Asset, library: &Library) -> Asset {
    match &mut asset {
        Asset::Tile(tile) => Arc::make_mut(tile).glyph = library.free_glyph(Kind::Tile),
        Asset::Machine(machine) => Arc::make_mut(machine).glyph = library.free_glyph(Kind::Machine),
        _ => {}
    }
    asset
}

/// Gives a preset the project's own art, and what the project has in place of the starter's things.
fn for_project(mut preset: Preset, library: &Library) -> Preset {
    if let Some((_, model)) = library.own_art_preset() {
        preset.palette = model.palette.clone();
        preset.sheet = model.sheet.clone();
    }
    if let Layout::Region(region) = &mut preset.map {
        region.passes.retain(|step| !matches!(&step.pass, Pass::Squads(squads) if library.get(&squads.table).is_err()));
    }
    replace_unknown_names(&mut preset, WALL, library);
    preset
}

/// Defaults name the starter's things, which a project may not have. Such a tile becomes `tile`, and
/// anything else the first of its kind, if there is one.
pub fn replace_unknown_names(value: &mut dyn Reflect, tile: &str, library: &Library) {
    names_in(value, |_, kind, name| {
        let stand_in = if kind == Kind::Tile {
            Some(tile)
        } else {
            library.names(kind).next()
        };
        if let Some(stand_in) = stand_in
            && !library.names(kind).any(|known| known == name)
        {
            stand_in.clone_into(name);
        }
    });
}

fn preset(palette: &str, party: &str, map: Layout) -> Preset {
    Preset {
        palette: Ref::to(palette),
        party: Ref::to(party),
        map,
        ..Preset::default()
    }
}

fn region_layout(passes: impl IntoIterator<Item = Pass>) -> Layout {
    let steps = passes.into_iter().map(|pass| Step { pass, muted: false });
    Layout::Region(Region {
        passes: steps.collect(),
        ..Region::default()
    })
}

/// Four rooms and the passages between them, which is enough to grow a map from.
fn sketch() -> Prefab {
    let floor = [
        [1, 1, 5, 5],
        [10, 2, 14, 5],
        [2, 10, 5, 14],
        [9, 9, 14, 14],
        [5, 3, 10, 3],
        [3, 5, 3, 10],
        [12, 5, 12, 9],
        [5, 12, 9, 12],
    ]
    .map(|[left, top, right, bottom]| Rect::spanning(Pos::new(left, top), Pos::new(right, bottom)));
    let glyph = |cell| {
        if floor.iter().any(|part| part.contains(cell)) {
            FLOOR_GLYPH
        } else {
            WALL_GLYPH
        }
    };
    Prefab::with_terrain(Role::Sketch, Layer::from_fn(Size::new(16, 16), glyph))
}

fn region() -> Preset {
    let layout = region_layout([
        Pass::Caves(Caves::default()),
        Pass::Connect(Connect::default()),
        Pass::Ends(Ends::default()),
        Pass::Squads(Squads::default()),
    ]);
    preset("dungeon", "wanderers", layout)
}

/// Two rooms, with the tags that the project's drawn dungeons use most.
fn dungeon(library: &Library) -> Preset {
    let dungeons = library
        .all::<Preset>()
        .filter_map(|(_, preset)| preset.map.dungeon());
    let used: Vec<&Vec<String>> = dungeons
        .flat_map(|dungeon| &dungeon.rooms)
        .map(|room| &room.tags)
        .collect();
    let tags = used
        .iter()
        .max_by_key(|tags| used.iter().filter(|other| other == tags).count());
    let room = |name: &str, start: bool| DungeonRoom {
        name: name.to_owned(),
        start,
        exit: !start,
        tags: tags.map(|tags| tags.to_vec()).unwrap_or_default(),
        ..DungeonRoom::default()
    };
    let dungeon = Dungeon {
        rooms: vec![room("entrance", true), room("goal", false)],
        links: vec![DungeonLink::between("entrance", "goal")],
        corridors: true,
        ..Dungeon::default()
    };
    preset("dungeon", "wanderers", Layout::Dungeon(dungeon))
}

fn garrison() -> Preset {
    let layout = Layout::Garrison(Garrison::default());
    Preset {
        garrison: Some(GarrisonRules::default()),
        ..preset("garrison", "infiltrator", layout)
    }
}

fn arena() -> Preset {
    Preset {
        horde: Some(Horde::default()),
        ..preset("arena", "champion", Layout::Arena(Arena::default()))
    }
}

fn siege() -> Preset {
    Preset {
        waves: Some(Waves::default()),
        ..preset("crypt", "champion", Layout::Siege(Siege::default()))
    }
}

fn plane() -> Preset {
    let layout = region_layout([
        Pass::Noise(Noise::default()),
        Pass::Connect(Connect::default()),
        Pass::Ends(Ends::default()),
    ]);
    Preset {
        depth: 18,
        plane: Some(Plane::default()),
        ..preset("plane-magic", "travellers", layout)
    }
}

/// A world whose only place is the library's shallowest region.
fn world(library: &Library) -> Preset {
    let shallowest = library
        .all::<Preset>()
        .filter(|(_, preset)| matches!(preset.map, Layout::Region(_)) && preset.plane.is_none())
        .min_by_key(|(_, preset)| preset.depth);
    let mut places = Vec::new();
    if let Some((name, _)) = shallowest {
        places.push(Place {
            name: name.to_owned(),
            preset: Ref::to(name),
            ..Place::default()
        });
    }
    let world = World {
        places,
        ..World::default()
    };
    preset("grove", "travellers", Layout::World(world))
}

fn door_glyph(library: &Library) -> char {
    door_glyphs(library).first().copied().unwrap_or(FLOOR_GLYPH)
}

fn room(library: &Library) -> Prefab {
    let mut room = walled(Role::Room, Size::new(9, 7));
    room.terrain.set(Pos::new(4, 6), door_glyph(library));
    room
}

fn level() -> Prefab {
    let mut level = walled(Role::Level, Size::new(32, 20));
    level.script.set(Pos::new(3, 10), 's');
    level.refs.insert('s', Reference::placing(Placement::Start));
    level.script.set(Pos::new(28, 10), 'e');
    level.refs.insert('e', Reference::placing(Placement::Exit));
    level
}

/// Floor with a wall around it.
fn walled(role: Role, size: Size) -> Prefab {
    let terrain = Layer::from_fn(size, |pos| {
        if size.is_inner(pos) {
            FLOOR_GLYPH
        } else {
            WALL_GLYPH
        }
    });
    Prefab::with_terrain(role, terrain)
}

/// The side of the quarters that the library has already, so that a new one fits beside them.
fn quarter_side(library: &Library) -> i32 {
    let side = Pool::of(&Garrison::default(), library).side;
    if QUARTER_SIDES.contains(&side) {
        side
    } else {
        25
    }
}

fn blank_quarter(side: i32) -> Prefab {
    let terrain = Layer::filled(Size::new(side, side), WALL_GLYPH);
    Prefab::with_terrain(Role::Quarter, terrain)
}

/// A hub, an arm to an access point, and a relay behind a checkpoint. It passes every check.
fn quarter(library: &Library) -> Prefab {
    let side = quarter_side(library);
    let mut quarter = blank_quarter(side);
    let rect = |left, top, right, bottom| Rect {
        min: Pos::new(left, top),
        max: Pos::new(right, bottom),
    };
    let last = side - 1;
    let middle = side / 2;
    let hub = rect(last - 3, last - 3, last, last);
    let arm = [rect(1, last - 3, last, last - 1), rect(1, 1, 3, last - 1)];
    let side_path = [
        rect(middle, 3, middle, last - 4),
        rect(middle, 1, middle + 3, 3),
    ];
    let checkpoint = rect(middle + 2, 5, middle + 3, 6);
    for area in [hub, checkpoint].into_iter().chain(arm).chain(side_path) {
        for pos in area.cells() {
            quarter.terrain.set(pos, FLOOR_GLYPH);
        }
    }
    quarter
        .terrain
        .set(Pos::new(middle + 1, 5), door_glyph(library));
    quarter.script.set(Pos::new(2, 2), ACCESS);
    if let Some((_, relay)) = library
        .all::<Machine>()
        .find(|(_, machine)| machine.function == Function::Relay)
    {
        for pos in rect(middle + 2, 1, middle + 3, 2).cells() {
            quarter.machines.set(pos, relay.glyph);
        }
    }
    quarter
}
