//! Placing things, giving them values, and changing their fields.

use egui::{Event, Key};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::content::{Feature, Id, Kind, Value};
use crate::edit::{Tool, things};
use crate::grid::Size;
use crate::gui::intent::Intent;
use crate::testing::sketch;
use crate::{Blueprint, FieldValue, ObjectKind, Outcome, Pos};

impl Editor {
    /// Types over all that a text box holds.
    #[track_caller]
    pub(super) fn type_into(&mut self, label: &str, text: &str) -> &mut Self {
        self.harness.get_all_by_label(label).last().unwrap().focus();
        self.settle()
            .chord(CTRL, Key::A)
            .send(Event::Text(text.into()))
    }

    /// The prefab, and not the preset of that name.
    fn open_gaol(&mut self) -> &mut Self {
        self.harness
            .state_mut()
            .carry_out(Intent::Open(Id::new(Kind::Prefab, "gaol"), None));
        self.settle()
    }

    fn value(&self, prefab: &str, (x, y): (i32, i32), name: &str) -> Option<Value> {
        things::reference_at(&self.prefab(prefab), Pos::new(x, y))
            .values
            .get(name)
            .cloned()
    }
}

#[test]
fn a_chest_a_sign_a_lever_a_guard_and_a_locked_door_are_made_by_pointing_and_played() {
    let mut editor = Editor::new();
    let create = Intent::Create {
        name: "keep".into(),
        asset: sketch(
            "Level",
            "########### #.........# #@..+.#..X# #.........# ###########",
            "",
        )
        .into(),
        save: false,
    };
    editor.harness.state_mut().carry_out(create);
    editor
        .settle()
        .click("Paint sign")
        .tap((2, 2))
        .type_into("text", "Beware");
    editor
        .click("Paint strongbox")
        .tap((8, 1))
        .click("Add to loot")
        .click("loot 1")
        .answer("pot");
    editor
        .click("Paint pedlar")
        .tap((8, 3))
        .drag((8, 3), (7, 3))
        .tap((7, 1))
        .key(Key::Escape);
    editor.drag((8, 1), (8, 3));
    editor.click("Paint lever").tap((3, 2)).drag((3, 2), (4, 2));
    editor
        .click("Paint gold key")
        .tap((5, 2))
        .drag((5, 2), (6, 2));
    assert!(editor.shows("No problems"));

    let id = editor.app().active_id().unwrap();
    let level = Blueprint::of(editor.app().workspace.library(), &id)
        .unwrap()
        .generate(0)
        .unwrap();
    let named = |name: &str| {
        level
            .objects()
            .iter()
            .position(|object| object.name() == name)
            .unwrap()
    };
    let chest = &level.objects()[named("strongbox")];
    assert_eq!(
        chest.field("loot"),
        Some(&FieldValue::List(vec![FieldValue::Text("potion".into())]))
    );
    assert_eq!(
        chest.field("guard"),
        Some(&FieldValue::Link(Some(named("pedlar"))))
    );
    assert_eq!(
        level.objects()[named("pedlar")]
            .squad
            .as_ref()
            .unwrap()
            .route
            .len(),
        3
    );
    assert!(
        level
            .objects()
            .iter()
            .any(|lock| (lock.kind(), lock.at()) == (ObjectKind::Lock, Pos::new(6, 2)))
    );

    editor.key(Key::F5);
    for _ in 0..8 {
        editor.key(Key::ArrowRight);
    }
    assert_eq!(editor.game().outcome(), Some(Outcome::Won));
    for line in [
        "The sign reads: Beware",
        "A gate grinds open",
        "unlocks the door with the gold key",
    ] {
        assert!(editor.shows(line), "{line}");
    }
}

#[test]
fn renaming_a_field_and_a_choice_carries_values_and_a_loss_is_said_first_and_undone() {
    let mut editor = Editor::new();
    let before = editor.read("prefabs/levels/gaol.ron");
    editor
        .command("open strongbox")
        .click("Edit the field loot");
    editor
        .type_into("Field's name", "haul")
        .type_into("Choice 1", "sabre");
    assert!(editor.shows("No value is lost"));
    editor.click("Remove potion");
    assert!(editor.shows("gaol (14, 1): [\"potion\"] is lost"));
    editor.click("Change the field");
    let haul = editor.value("gaol", (20, 2), "haul").unwrap();
    assert_eq!(haul.to_string(), r#"["sabre", "scroll"]"#);
    assert!(editor.read("prefabs/levels/gaol.ron").contains("sabre"));
    editor.chord(CTRL, Key::Z);
    assert_eq!(editor.read("prefabs/levels/gaol.ron"), before);

    // A value that was never saved comes back too.
    editor
        .open_gaol()
        .key(Key::V)
        .tap((4, 7))
        .type_into("text", "Unsaved");
    editor
        .command("open sign")
        .click("Edit the field text")
        .click("Remove it…");
    assert!(editor.shows("\"Unsaved\" is lost"));
    editor.click("Remove the field");
    assert_eq!(editor.value("gaol", (4, 7), "text"), None);
    assert_eq!(
        editor
            .app()
            .workspace
            .library()
            .find::<Feature>("sign")
            .unwrap()
            .shows,
        ""
    );
    editor.chord(CTRL, Key::Z);
    assert_eq!(
        editor.value("gaol", (4, 7), "text"),
        Some(Value::Text("Unsaved".into()))
    );
}

#[test]
fn a_field_is_declared_from_the_map_and_one_of_several_alike_gets_its_own_value() {
    let mut editor = Editor::new();
    editor
        .open_gaol()
        .click("Paint rat")
        .tap((20, 4))
        .tap((21, 4))
        .click("Add a field to rat")
        .answer("name");
    editor.type_into("name", "Whiskers");
    assert_eq!(
        editor.value("gaol", (21, 4), "name"),
        Some(Value::Text("Whiskers".into()))
    );
    assert_eq!(editor.value("gaol", (20, 4), "name"), None);
}

#[test]
fn a_soft_lock_plays_back_its_run_and_stops_where_it_is_stuck() {
    let mut editor = Editor::new();
    editor.open_gaol().key(Key::V).tap((6, 12)).key(Key::Delete);
    editor
        .harness
        .get_by_label_contains("Watch: the party can spend")
        .click_accesskit();
    editor.wait_for(|editor| {
        editor.shows("which uses up the small key") && editor.shows("The party is stuck")
    });
    editor.settle().settle();
    assert_eq!(editor.game().position(), Pos::new(6, 10));
}

#[test]
fn what_is_typed_in_a_list_or_a_search_fires_no_shortcut() {
    let mut editor = Editor::new();
    editor
        .click("prefab ambush-loop")
        .click("Mirror")
        .key(Key::E)
        .key(Key::Escape);
    editor
        .click("Neighbour at north-east")
        .key(Key::F)
        .answer("fork");
    editor.type_into("Search the palette", "wol").key(Key::L);
    assert_eq!(editor.app().painter.tool, Tool::Brush);
    assert!(editor.shows("Paint wolf") && !editor.shows("Paint wall"));

    editor.key(Key::F5);
    let level = editor.game().level();
    assert_eq!(level.quarters()[1].prefab, "fork");
    assert!(level.start().x < 25 && level.start().y < 25);
}

#[test]
fn the_new_dialog_keeps_its_name_and_a_prefab_is_saved_beside_its_like_and_turns_whole() {
    let mut editor = Editor::new();
    editor
        .chord(CTRL, Key::N)
        .send(Event::Text("keep".into()))
        .click("quarter")
        .click("room")
        .click("quarter");
    editor.key(Key::Enter).chord(CTRL, Key::S);
    assert!(
        editor
            .read("prefabs/quarters/keep.ron")
            .contains("role: Quarter")
    );

    editor
        .chord(CTRL, Key::N)
        .click("room")
        .click("Create")
        .key(Key::F5);
    assert_eq!(editor.game().position(), Pos::new(4, 6));

    editor.key(Key::Escape).open_gaol().chord(CTRL, Key::R);
    assert_eq!(editor.prefab("gaol").size(), Size::new(15, 25));
    assert!(editor.shows("No problems"));
    editor.chord(CTRL, Key::A).key(Key::Z);
    assert_eq!(editor.prefab("gaol").size(), Size::new(25, 15));
}

#[test]
fn typing_in_the_palettes_search_replaces_the_last_search() {
    let mut editor = Editor::new();
    editor.open_gaol();
    for name in ["wolf", "water"] {
        editor.harness.get_by_label("Search the palette").click();
        editor.settle().answer(name);
    }
    assert!(editor.shows("Paint water") && !editor.shows("Paint wolf"));
}
