//! The painter's tools, undo and renaming, with no window.

mod art;
mod steering;
mod things;

use std::fs;

use proptest::prelude::*;

use super::{Clip, Gesture, Ink, Mirror, NewAsset, Painter, Rename, Tool, Workspace};
use crate::Project;
use crate::check::{CheckScope, check};
use crate::content::{Asset, Id, Kind, LayerId, Prefab};
use crate::formats::ron::write_asset;
use crate::grid::{BitGrid, Pos, Size, Transform};
use crate::testing::{cases, library, sketch};

fn starter_prefab(index: usize) -> (Id, Prefab) {
    let library = library();
    let (name, prefab) = library
        .all::<Prefab>()
        .nth(index % library.names(Kind::Prefab).count())
        .unwrap();
    (Id::new(Kind::Prefab, name), Prefab::clone(prefab))
}

fn stroke(painter: &mut Painter, prefab: &Prefab, from: (i32, i32), to: (i32, i32)) -> Prefab {
    painter.press(Pos::new(from.0, from.1), false);
    painter.drag_to(Pos::new(to.0, to.1));
    painter
        .release(prefab, &library())
        .map_or(prefab.clone(), |change| change.prefab)
}

fn rows(prefab: &Prefab, layer: LayerId) -> String {
    Vec::<String>::from(prefab[layer].clone()).join("|")
}

#[test]
fn each_tool_paints_its_shape() {
    let blank = sketch("Level", "##### ##### ##+## ##### #####", "");
    let painted = |tool, solid, mirror, to| {
        let mut painter = Painter::default();
        painter.tool = tool;
        painter.solid = solid;
        painter.mirror = mirror;
        rows(&stroke(&mut painter, &blank, (0, 0), to), LayerId::Terrain)
    };
    assert_eq!(
        painted(Tool::Brush, false, Mirror::Off, (4, 0)),
        ".....|#####|##+##|#####|#####"
    );
    assert_eq!(
        painted(Tool::Line, false, Mirror::Across, (1, 1)),
        ".###.|#.#.#|##+##|#####|#####"
    );
    assert_eq!(
        painted(Tool::Rectangle, false, Mirror::Off, (4, 4)),
        ".....|.###.|.#+#.|.###.|....."
    );
    assert_eq!(
        painted(Tool::Ellipse, true, Mirror::Off, (4, 4)),
        "#...#|.....|.....|.....|#...#"
    );
    assert_eq!(
        painted(Tool::Fill, false, Mirror::Off, (0, 0)),
        ".....|.....|..+..|.....|....."
    );
    assert_eq!(
        painted(Tool::Replace, false, Mirror::Off, (2, 2)),
        "#####|#####|##.##|#####|#####"
    );
}

#[test]
fn machines_go_on_and_come_off_whole_and_a_locked_layer_takes_no_paint() {
    let floor = sketch("Level", ".... .... ....", "");
    let mut painter = Painter::default();
    painter.choose(Ink::Machine('R', Size::new(2, 2)));
    assert_eq!(
        stroke(&mut painter, &floor, (3, 0), (3, 0)),
        floor,
        "half of it would be outside"
    );
    let placed = stroke(&mut painter, &floor, (1, 1), (1, 1));
    assert_eq!(rows(&placed, LayerId::Machines), "    | RR | RR ");
    painter.tool = Tool::Erase;
    assert_eq!(stroke(&mut painter, &placed, (2, 2), (2, 2)), floor);
    painter.layers[LayerId::Machines].locked = true;
    assert_eq!(stroke(&mut painter, &placed, (2, 2), (2, 2)), placed);
}

#[test]
fn a_clip_pasted_into_another_prefab_keeps_what_its_letters_mean() {
    let source = sketch(
        "Room",
        "a# R.",
        r#"'a': (place: [(what: Creature("rat"))])"#,
    );
    let target = sketch("Room", "... ..a", r#"'a': (place: [(what: Cache)])"#);
    let mut painter = Painter::default();
    painter.select(Some(!&BitGrid::new(source.size())));
    painter.choose(Ink::Stamp(painter.copy(&source).unwrap()));
    let pasted = stroke(&mut painter, &target, (0, 0), (0, 0));
    assert_eq!(
        LayerId::ALL.map(|layer| rows(&pasted, layer)),
        [".#.|...", "   |R  ", "b  |  a"]
    );
    assert_eq!(pasted.refs[&'a'], target.refs[&'a']);
    assert_eq!(pasted.refs[&'b'], source.refs[&'a']);
    assert_eq!(
        Clip::from_text("\r\n#.#\r\n.\r\n").unwrap().to_text(),
        "#.#\n.##\n"
    );
}

#[test]
fn new_assets_start_sound() {
    for template in NewAsset::all()
        .filter(|template| !matches!(template, NewAsset::BlankQuarter | NewAsset::Asset(_)))
    {
        let mut library = library();
        library.insert("new", template.make(&library));
        let report = check(
            &library,
            &[Id::new(template.kind(), "new")],
            CheckScope::Pools,
        );
        assert!(
            report.problems.is_empty(),
            "{template:?}: {:?}",
            report.problems
        );
    }
}

#[test]
fn references_follow_a_rename() {
    let folder = tempfile::tempdir().unwrap();
    let mut workspace = Workspace::new(Project::create(folder.path()).unwrap());
    workspace
        .rename(&Rename::Name(Id::new(Kind::Species, "wolf"), "warg".into()))
        .unwrap();
    let table = fs::read_to_string(folder.path().join("assets/tables/grove-squads.ron")).unwrap();
    assert!(table.contains("\"warg\"") && !table.contains("\"wolf\""));
    let report = Project::open(folder.path()).unwrap().check();
    assert!(report.problems.is_empty());
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn four_rotations_give_back_the_same_bytes(index: usize) {
        let (_, prefab) = starter_prefab(index);
        let once = prefab.transformed(Transform::CLOCKWISE);
        prop_assert_eq!(once.script.marks().count(), prefab.script.marks().count());
        let round = (0..3).fold(once, |prefab, _| prefab.transformed(Transform::CLOCKWISE));
        prop_assert_eq!(write_asset(&round.into()), write_asset(&prefab.into()));
    }

    #[test]
    fn strokes_commit_their_ghosts_and_as_many_undos_give_back_the_same_bytes(
        index: usize,
        strokes in prop::collection::vec(
            (0..Tool::ALL.len(), 0..3usize, 1..4, [-2..27, -2..27, -2..27, -2..27]),
            1..12,
        ),
    ) {
        let (id, first) = starter_prefab(index);
        let mut workspace = Workspace::new(Project::starter());
        let mut painter = Painter::default();
        let mut gesture = Gesture::default();
        for &(tool, layer, size, [x, y, to_x, to_y]) in &strokes {
            let prefab = workspace.library().find::<Prefab>(&id.name).unwrap().clone();
            painter.choose_layer(LayerId::ALL[layer]);
            painter.tool = Tool::ALL[tool];
            painter.size = size;
            painter.press(Pos::new(x, y), false);
            painter.drag_to(Pos::new(to_x, to_y));
            let ghost = painter.ghost(&prefab, None, false, workspace.library());
            let change = painter.release(&prefab, workspace.library());
            let committed = change.map(|change| change.prefab);
            prop_assert_eq!(&ghost, &committed);
            if let Some(prefab) = committed {
                workspace.edit(&id, "Stroke", prefab.into(), gesture.advance());
            }
        }
        for _ in &strokes {
            let cursor = workspace.history(&id).map_or(0, |history| history.cursor());
            workspace.seek(&id, cursor.saturating_sub(1));
        }
        let undone = workspace.library().asset(&id).unwrap();
        prop_assert_eq!(write_asset(undone), write_asset(&Asset::from(first)));
        prop_assert!(workspace.unsaved().is_empty());
    }
}
