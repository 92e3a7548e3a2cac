//! What the benchmarks and the fuzzer need from inside. It is no part of the public API, and may change at any time.

pub mod readers;

use std::cell::Cell;

use crate::check::{CheckCache, CheckScope};
use crate::content::{
    Dungeon, DungeonLink, DungeonRoom, Id, Kind, Layer, Layout, Prefab, Preset, Role,
};
use crate::formats::ron::read_asset;
use crate::grid::{BitGrid, Distances, Moves, Size, field_of_view};
use crate::progress::Progress;
use crate::project::{check_assets, check_assets_again};
use crate::random::Rng;
use crate::{Blueprint, Level, Pos, Project};
#[cfg(feature = "gui")]
use crate::{draw::Art, draw::MapStyle, draw::Scene, gui::App, gui::Canvas};

/// A level's open cells.
pub struct Floor(BitGrid);

impl Floor {
    /// Takes them from a level.
    pub fn of(level: &Level) -> Self {
        Self(level.party_floor())
    }

    /// Makes a distance map, and gives the steps to one cell.
    pub fn distance(&self, from: Pos, to: Pos) -> Option<u32> {
        Distances::new(&self.0, [from], Moves::Eight).get(to)
    }

    /// The cells in view.
    pub fn view(&self, from: Pos, range: i32) -> usize {
        let corner = from - Pos::new(range, range);
        let mut seen = BitGrid::new(Size::new(2 * range + 1, 2 * range + 1));
        field_of_view(
            from,
            range,
            |pos| !self.0.get(pos),
            |pos| seen.set(pos - corner, true),
        );
        seen.count()
    }
}

/// Gives what checks a prefab of the starter and the pools that it is in, as the editor does after an edit to it.
pub fn prefab_check(name: &str) -> impl Fn() + use<> {
    let library = Project::starter().library;
    let subjects = [Id::new(Kind::Prefab, name)];
    let mut prefab = Prefab::clone(
        library
            .find::<Prefab>(name)
            .expect("a prefab of the starter"),
    );
    prefab.weight += 1;
    let mut edited = library.clone();
    edited.insert(name, prefab.into());
    let (cache, edits) = (CheckCache::default(), Cell::new(0));
    let check = move || {
        let library = [&library, &edited][edits.replace(edits.get() + 1) % 2];
        std::hint::black_box(check_assets_again(
            library,
            &subjects,
            CheckScope::Pools,
            &cache,
            &Progress::default(),
        ));
    };
    check();
    check
}

/// Like [`prefab_check`], for a prefab that is given as text and has to be sound.
pub fn sound_prefab_check(text: &str) -> impl Fn() + use<> {
    let mut library = Project::starter().library;
    library.insert("given", read_asset(text, None).expect("a prefab"));
    move || {
        let report = check_assets(
            &library,
            &[Id::new(Kind::Prefab, "given")],
            CheckScope::Pools,
        );
        assert!(
            report.problems.is_empty(),
            "{:?}",
            report.problems[0].fault.message
        );
    }
}

/// Chooses the pictures of every cell of a level, and gives how many distinct stacks of them there are.
#[cfg(feature = "gui")]
pub fn choose_art(level: &Level, project: &Project) -> usize {
    let mut art = Art::new(Scene::of_level(level, &project.library, MapStyle::Tiles).into());
    level
        .size()
        .cells()
        .map(|pos| art.stack_at(pos).index() + 1)
        .max()
        .unwrap_or(0)
}

/// Gives what draws a level on the editor's canvas.
#[cfg(feature = "gui")]
pub fn canvas(level: &Level) -> impl FnMut(&mut egui::Ui) + use<> {
    let scene = Scene::of_level(level, &Project::starter().library, MapStyle::Tiles).into();
    let mut canvas = Canvas::default();
    move |ui| {
        canvas.show(ui, "Map canvas", &scene, false);
    }
}

/// Gives what draws the whole editor, open on a file of a project.
#[cfg(feature = "gui")]
pub fn editor(
    project: &std::path::Path,
    file: &std::path::Path,
) -> Result<impl FnMut(&mut egui::Ui) + use<>, crate::Error> {
    let mut app = App::new(Project::open(project)?, Default::default(), |_, _| {
        unreachable!("no dialog is opened")
    });
    app.open_or_import(&[file.to_owned()])?;
    Ok(move |ui: &mut egui::Ui| app.frame(ui))
}

/// A dungeon of plain rectangles, on a graph that is grown at random on a square lattice. Some rooms
/// that lie side by side there are then linked too.
pub fn lattice_dungeon(rooms: usize, links: usize, corridors: bool, seed: u64) -> Blueprint {
    let mut rng = Rng::new(seed, "lattice");
    let pairs = loop {
        let (mut cells, mut pairs) = (vec![Pos::default()], Vec::new());
        while cells.len() < rooms {
            let from = rng.below(cells.len());
            let cell = cells[from].sides()[rng.below(4)];
            if !cells.contains(&cell) {
                pairs.push((from, cells.len()));
                cells.push(cell);
            }
        }
        let all = (0..rooms).flat_map(|to| (0..to).map(move |from| (from, to)));
        let mut spare: Vec<_> = all
            .filter(|pair| {
                cells[pair.0].distance_squared(cells[pair.1]) == 1 && !pairs.contains(pair)
            })
            .collect();
        rng.shuffle(&mut spare);
        pairs.extend(spare);
        if pairs.len() >= links {
            break pairs;
        }
    };
    let room = |index: usize| DungeonRoom {
        name: index.to_string(),
        tags: vec!["plain".to_owned()],
        ..DungeonRoom::default()
    };
    let dungeon = Dungeon {
        rooms: (0..rooms).map(room).collect(),
        links: pairs[..links]
            .iter()
            .map(|(from, to)| DungeonLink::between(&from.to_string(), &to.to_string()))
            .collect(),
        corridors,
        ..Dungeon::default()
    };
    let mut library = Project::starter().library;
    for size in [(7, 7), (7, 10), (10, 10), (8, 13)].map(|(width, height)| Size::new(width, height))
    {
        let terrain = Layer::from_fn(size, |cell| if size.is_inner(cell) { '.' } else { '#' });
        let prefab = Prefab {
            tags: room(0).tags,
            ..Prefab::with_terrain(Role::Room, terrain)
        };
        library.insert(
            &format!("plain-{}-{}", size.width, size.height),
            prefab.into(),
        );
    }
    let preset = Preset {
        map: Layout::Dungeon(dungeon),
        ..Preset::default()
    };
    Blueprint::new(&library, "lattice", preset.into())
}
