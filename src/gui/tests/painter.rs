//! Painting prefabs.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::content::{LayerId, Prefab};
use crate::grid::Size;
use crate::gui::intent::Intent;
use crate::{Pos, Project};

/// What the terrain, machine and script layers hold at a cell.
fn marks(prefab: &Prefab, (x, y): (i32, i32)) -> String {
    let glyphs = LayerId::ALL.map(|layer| prefab[layer].at(Pos::new(x, y)));
    glyphs.iter().collect()
}

#[test]
fn a_sound_quarter_is_drawn_from_a_blank_one_with_pointer_and_keys() {
    let mut editor = Editor::new();
    editor
        .chord(CTRL, Key::N)
        .click("blank quarter")
        .click("Create");
    assert!(editor.shows("there is no hub"));
    assert!(editor.shows("no access point"));
    editor
        .key(Key::P)
        .click("Solid")
        .drag((20, 20), (24, 24))
        .drag((2, 20), (20, 22))
        .drag((10, 8), (13, 11))
        .drag((12, 14), (13, 15));
    editor.key(Key::B).drag((10, 19), (10, 12));
    assert!(editor.shows("nobody can reach this pocket"));
    editor
        .click("Paint door")
        .tap((11, 14))
        .click("Paint relay")
        .tap((12, 8))
        .key(Key::Num3)
        .tap((3, 21));
    assert!(editor.shows("No problems"));
    assert!(editor.shows("all are connected"));
    editor.chord(CTRL, Key::S);
    let project = Project::open(editor.path("")).unwrap();
    let saved = project.library.find::<Prefab>("new-blank-quarter").unwrap();
    assert_eq!(
        [(11, 14), (13, 9), (3, 21), (10, 16)].map(|at| marks(saved, at)),
        ["+  ", ".R ", ". 0", ".  "]
    );
    assert!(project.check().problems.is_empty());
}

#[test]
fn three_layers_are_painted_undone_and_saved_and_the_garrison_shows_unsaved_strokes() {
    let mut editor = Editor::new();
    let before = editor.read("prefabs/quarters/ambush-loop.ron");
    editor
        .click("prefab ambush-loop")
        .tap((2, 8))
        .click("Paint terminal")
        .tap((5, 4))
        .key(Key::Num3)
        .click("Paint cache, 70%")
        .tap((6, 4));
    assert_eq!(
        [(2, 8), (5, 4), (6, 4)].map(|at| marks(&editor.prefab("ambush-loop"), at)),
        [".  ", ".t ", ". c"]
    );
    let pointer = editor
        .click("Layers")
        .click("Stand north-east")
        .point((2, 8));
    editor
        .send(Event::PointerMoved(pointer))
        .chord(Modifiers::SHIFT, Key::F5);
    let level = editor.game().setup().level.clone();
    assert_eq!(editor.game().position(), Pos::new(41, 2));
    assert_eq!(level.quarters()[1].prefab, "ambush-loop");
    assert_eq!(level.quarters().len(), 4);
    editor
        .key(Key::Escape)
        .chord(CTRL, Key::Z)
        .chord(CTRL, Key::Z)
        .chord(CTRL, Key::S);
    let after = editor.read("prefabs/quarters/ambush-loop.ron");
    let changed_lines = before
        .lines()
        .zip(after.lines())
        .filter(|(old, new)| old != new);
    assert_eq!(changed_lines.count(), 1);
}

#[test]
fn a_selection_is_turned_and_pasted_into_another_prefab_as_a_real_window_sends_it() {
    let mut editor = Editor::new();
    editor
        .click("prefab ambush-loop")
        .key(Key::R)
        .drag((6, 18), (8, 19))
        .send(Event::Copy);
    editor
        .chord(CTRL, Key::N)
        .click("room")
        .click("Create")
        .send(Event::Paste("...\n...\n".into()))
        .key(Key::Z)
        .tap((2, 2));
    let room = editor.prefab("new-room");
    assert_eq!(
        [(2, 1), (3, 2), (2, 3)].map(|at| marks(&room, at)),
        [".B ", ".B ", ". c"]
    );
    editor.send(Event::Paste("~~\r\n~".into())).tap((5, 1));
    assert_eq!(
        [(5, 1), (6, 2)].map(|at| marks(&editor.prefab("new-room"), at)),
        ["~  ", "#  "]
    );
    editor
        .command("Keep as a stamp")
        .answer("pond")
        .command("Resize");
    editor
        .harness
        .get_all_by_label("Width")
        .last()
        .unwrap()
        .set_value_accesskit(12.0);
    let resized = editor.settle().click("Resize").prefab("new-room");
    assert_eq!(resized.size(), Size::new(12, 7));
    assert_eq!(marks(&resized, (8, 1)), "~  ");
    assert!(editor.read("prefabs/pond.ron").contains("role: Stamp"));
}

#[test]
fn a_problem_is_marked_as_deliberate_in_the_file() {
    let mut editor = Editor::new();
    editor.click("prefab ambush-loop").tap((2, 2));
    editor
        .harness
        .get_by_label_contains("Allow: nobody can reach")
        .click_accesskit();
    assert!(editor.settle().chord(CTRL, Key::S).shows("No problems"));
    assert!(
        editor
            .read("prefabs/quarters/ambush-loop.ron")
            .contains("rule: Vault, at: [2, 2]")
    );
}

#[test]
fn a_new_tile_and_species_need_no_typed_ron() {
    let mut editor = Editor::new();
    editor
        .chord(CTRL, Key::N)
        .click("tile")
        .click("Create")
        .click("Walkable")
        .chord(CTRL, Key::S);
    assert!(
        editor
            .read("assets/tiles/new-tile.ron")
            .contains("walkable: true")
    );
    editor
        .chord(CTRL, Key::N)
        .click("species")
        .click("Create")
        .click("Behaviour")
        .click("Coward")
        .chord(CTRL, Key::S);
    assert!(
        editor
            .read("assets/creatures/new-species.ron")
            .contains("behaviour: Coward")
    );
    editor
        .command("ambush-loop")
        .click("Paint new-tile")
        .tap((2, 8));
    assert!(editor.shows("No problems"));
}

#[test]
fn a_problem_of_some_rolls_opens_one_of_them_as_a_map() {
    let mut editor = Editor::new();
    let refs = "'e': (place: [(what: Exit)], chance: 0.5),";
    let gamble = crate::testing::sketch("Level", "##### #@.e# #####", refs);
    let create = Intent::Create {
        name: "gamble".into(),
        asset: gamble.into(),
        save: false,
    };
    editor.harness.state_mut().carry_out(create);
    editor.settle();
    editor
        .harness
        .get_by_label_contains("Show: nothing places an exit")
        .click_accesskit();
    let level = editor.settle().level();
    assert_eq!((level.width(), level.exits()), (5, &[][..]));
}

#[test]
fn the_sheet_of_variants_follows_the_brush_and_leads_with_the_one_that_fails() {
    let mut editor = Editor::new();
    let hall = crate::testing::sketch("Level", "####### #@...X# #.....# #######", "");
    editor.harness.state_mut().carry_out(Intent::Create {
        name: "hall".into(),
        asset: hall.into(),
        save: false,
    });
    editor.settle().click("Variants");
    let middle_of_cards = |editor: &mut Editor| {
        let tiles = (1..=6).map(|seed| {
            let level = editor.click(&format!("Variant: seed {seed}")).level();
            editor.chord(CTRL, Key::W);
            level.is_walkable(Pos::new(3, 1))
        });
        tiles.collect::<std::collections::BTreeSet<bool>>()
    };
    assert_eq!(middle_of_cards(&mut editor).len(), 1);

    editor.click("Paint rolled cells").tap((3, 1));
    assert_eq!(middle_of_cards(&mut editor).len(), 2);
    assert!(!editor.shows("✖ fails"));

    editor.tap((3, 2));
    assert!(editor.shows("✖ fails"));
    let mut cards = editor.harness.get_all_by_label_contains("Variant: ");
    cards.next().unwrap().click_accesskit();
    drop(cards);
    let level = editor.settle().level();
    assert!(!level.is_walkable(Pos::new(3, 1)) && !level.is_walkable(Pos::new(3, 2)));
}
