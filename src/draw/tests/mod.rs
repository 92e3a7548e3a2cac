//! How art is chosen, apart from how it is drawn.

mod rules;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::appearance::Light;
use super::placed::{ArtLayer, Source};
use super::{Art, ArtSet, Atlas, MapStyle, Scene};
use crate::Project;
use crate::content::{Decal, Decoration, Layer, Picture, PictureSheet, Ref, Rgb};
use crate::grid::{Grid, Pos};
use crate::level::PlacedDecoration;
use crate::survey::{BotStyle, Playtest};
use crate::testing::art::{drawn_from, level_in, library_with_palette, numbers, terrain};
use crate::testing::preset;

fn pixels(art: &mut Art, atlas: &mut Atlas, pos: Pos) -> Grid<Rgb> {
    let stack = art.stack_at(pos);
    atlas.update(art);
    atlas.cells()[stack.index()].clone()
}

#[test]
fn art_that_follows_a_game_equals_art_chosen_afresh_and_redoes_few_cells() {
    for name in ["crypt", "garrison"] {
        let blueprint = preset(name, "");
        let game = blueprint.play(3).unwrap();
        let art_set = Arc::new(ArtSet::of(
            game.level(),
            &blueprint.library,
            MapStyle::Tiles,
        ));
        let mut previous = Arc::new(Scene::of_view(game.view(false), art_set.clone()));
        let mut art = Art::new(previous.clone());
        let mut atlas = Atlas::default();
        let mut steps = 0;

        let playtest = Playtest {
            style: BotStyle::Explorer,
            cap: 40,
        };
        playtest.play(game, |game, _| {
            let scene = Arc::new(Scene::of_view(game.view(false), art_set.clone()));
            let mut changed = BTreeSet::new();
            previous.changes(&scene, |area| changed.extend(area.cells()));
            assert!(changed.len() < scene.size().area() / 4);
            assert!(art.follow(&scene));
            let mut fresh_art = Art::new(scene.clone());
            let mut fresh_atlas = Atlas::default();
            for pos in scene.size().cells() {
                let followed = pixels(&mut art, &mut atlas, pos);
                assert!(
                    followed == pixels(&mut fresh_art, &mut fresh_atlas, pos),
                    "{name} at {pos}"
                );
            }
            previous = scene;
            steps += 1;
        });
        assert!(steps >= 40, "{name} ended after {steps} steps");
    }
}

#[test]
fn art_follows_a_decal_that_comes_or_goes_while_its_character_stays_painted() {
    let library = library_with_palette("layers: [(rules: [(pictures: [(#0)])])]");
    let level = level_in(&library, &terrain("... ... ..."));
    let art_set = Arc::new(ArtSet::of(&level, &library, MapStyle::Tiles));
    let decal = Decal {
        picture: Picture::single(&Ref::to("numbers"), 5),
        ..Decal::default()
    };
    let mut cells = Layer::filled(level.size(), Layer::BLANK);
    cells.set(Pos::new(1, 1), decal.glyph);
    let scene_with = |decals| {
        let placed = PlacedDecoration {
            at: Pos::default(),
            layer: Decoration {
                cells: cells.clone(),
                decals,
                ..Decoration::default()
            },
        };
        let mut scene = Scene::new(art_set.clone(), level.terrain.clone());
        scene.decorate(&placed, Light::Lit);
        Arc::new(scene)
    };
    let (bare, decorated) = (scene_with(Vec::new()), scene_with(vec![decal]));
    let (mut art, mut atlas) = (Art::new(bare.clone()), Atlas::default());
    for (scene, middle) in [(&bare, 0), (&decorated, 5), (&bare, 0)] {
        assert!(art.follow(scene));
        assert_eq!(
            numbers(&drawn_from(&mut art, &mut atlas, level.size())),
            format!("0 0 0 / 0 {middle} 0 / 0 0 0")
        );
    }
}

#[test]
fn art_does_not_follow_a_scene_in_another_art_set() {
    let blueprint = preset("cavern", "");
    let level = blueprint.generate(1).unwrap();
    let scene = |style| Arc::new(Scene::of_level(&level, &blueprint.library, style));
    assert!(!Art::new(scene(MapStyle::Tiles)).follow(&scene(MapStyle::Ascii)));
}

#[test]
fn a_cell_refers_to_the_designers_own_pictures_and_bakes_only_the_rest() {
    let project = Project::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/stored/v1/own-art"
    ))
    .unwrap();
    let level = project.blueprint("large").unwrap().generate(0).unwrap();
    let mut art = Art::new(Scene::of_level(&level, &project.library, MapStyle::Tiles).into());

    let columns = PictureSheet::load(level.sheet.as_ref().unwrap(), &project.library)
        .unwrap()
        .grid
        .cells
        .width;

    // Three elite rats on floor. The sheet has floor as picture 1 and the rat as picture 4, but no badges.
    let rats = art.stack_at(Pos::new(3, 1));
    let number = |source| match source {
        Source::Own { block, .. } => Some(block.min.y * columns + block.min.x),
        _ => None,
    };
    let pictures: Vec<_> = art
        .stacks()
        .pictures(rats.index())
        .iter()
        .map(|placed| (placed.layer, number(placed.source)))
        .collect();
    let expected = [
        (ArtLayer::Ground, Some(1)),
        (ArtLayer::Terrain, Some(1)),
        (ArtLayer::Objects, Some(4)),
        (ArtLayer::Objects, None),
    ];
    assert_eq!(pictures, expected);
}
