//! What the benchmarks need from inside. It is no part of the public API, and may change at any time.

use crate::content::passes::Drunkard;
use crate::grid::{BitGrid, Distances, Moves, Size, field_of_view};
use crate::random::Rng;
use crate::survey::{Playtest, Style};
use crate::{Game, Level, Pos};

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

/// Runs a drunkard's walk alone, without the joining of pockets that a region adds, and gives the cells dug.
pub fn walk(side: i32, floor: f64, length: i32, seed: u64) -> usize {
    let walk = Drunkard {
        floor,
        length,
        ..<_>::default()
    };
    crate::generate::drunkard(&walk, Size::new(side, side), &mut Rng::new(seed, "walk")).count()
}

/// Has the careful bot play a game out, and gives the turns that took.
pub fn play_out(game: Game) -> u32 {
    Playtest {
        style: Style::Careful,
        cap: 10_000,
    }
    .play(game, |_, _| {})
    .turns
}

/// Gives what draws a level on the editor's canvas.
#[cfg(feature = "gui")]
pub fn canvas(level: &Level) -> impl FnMut(&mut egui::Ui) + use<> {
    let scene =
        crate::draw::Scene::of_level(level, &crate::Project::starter().library, <_>::default())
            .into();
    let mut canvas = crate::gui::Canvas::default();
    move |ui| _ = canvas.show(ui, "Map canvas", &scene, false)
}

/// Gives what draws the whole editor, open on a file of a project.
#[cfg(feature = "gui")]
pub fn editor(
    project: &std::path::Path,
    file: &std::path::Path,
) -> Result<impl FnMut(&mut egui::Ui) + use<>, crate::Error> {
    let mut app = crate::gui::App::new(crate::Project::open(project)?, <_>::default(), |_, _| {
        unreachable!("no dialog is opened")
    });
    app.take_files(&[file.to_owned()])?;
    Ok(move |ui: &mut egui::Ui| app.frame(ui))
}
