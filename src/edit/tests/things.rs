//! Things and their values, through painting, pasting, turning and changes of field.

use proptest::prelude::*;

use super::stroke;
use crate::content::{
    CustomField, FieldKind, Heading, Id, Kind, Library, Placement, Prefab, Ref, Reference,
    Stored as _, Value,
};
use crate::edit::{FieldChange, Ink, Mirror, Painter, Tool, things};
use crate::formats::ron::{read_asset, write_asset};
use crate::grid::{BitGrid, Pos, Size, Transform};
use crate::testing::{cases, library, sketch, typed};
use crate::{Blueprint, FieldValue, Level};

const GUARDED: &str = r#"'c': (place: [(what: Feature("strongbox"))], values: {"gold": 7, "guard": 'w'}),
    'w': (place: [(what: Creature("wolf"))]), 'o': (one_way: East),"#;

fn field_of(side: usize) -> Prefab {
    sketch("Level", &vec![".".repeat(side); side].join(" "), "")
}

fn level_of(prefab: &Prefab) -> Level {
    let mut library = library();
    library.insert("p", prefab.clone().into());
    Blueprint::of(&library, &Id::new(Kind::Prefab, "p"))
        .unwrap()
        .generate(0)
        .unwrap()
}

/// Each strongbox's cell, and its guard's.
fn guards(level: &Level) -> Vec<(Pos, Pos)> {
    let links = level
        .objects()
        .iter()
        .filter_map(|object| match object.field("guard")? {
            FieldValue::Link(guard) => Some((object.at(), level.objects()[(*guard)?].at())),
            _ => None,
        });
    links.collect()
}

proptest! {
    #![proptest_config(cases(24))]
    #[test]
    fn each_pasted_copy_keeps_to_its_own_guard_and_its_door_turns_with_it(turns in prop::collection::vec((any::<bool>(), 0..4u8), 2..5)) {
        let source = sketch("Level", "c...w ..o..", GUARDED);
        let mut painter = Painter::default();
        painter.select(Some(!&BitGrid::new(source.size())));
        let clip = painter.copy(&source).unwrap();
        let mut prefab = field_of(30);
        for (x, &(mirrored, turns)) in (2..).step_by(5).zip(&turns) {
            painter.choose(Ink::Stamp(clip.transformed(Transform { mirrored, turns })));
            prefab = stroke(&mut painter, &prefab, (x, 5), (x, 5));
        }

        let level = level_of(&prefab);
        let guards = guards(&level);
        prop_assert_eq!(guards.len(), turns.len());
        for (chest, guard) in guards {
            prop_assert_eq!((chest.x / 5, chest.range(guard)), (guard.x / 5, 4));
            let door = level.objects().iter().find(|door| door.heading.is_some() && door.at().x / 5 == chest.x / 5).unwrap();
            prop_assert_eq!(door.heading.unwrap().offset() * 4, guard - chest);
        }
    }
}

#[test]
fn a_turned_selection_and_a_mirrored_stroke_turn_only_their_own_one_way_doors() {
    let heading = |prefab: &Prefab, x, y| things::reference_at(prefab, Pos::new(x, y)).one_way;
    let mut painter = Painter::default();
    painter.choose(Ink::thing(
        Reference {
            one_way: Some(Heading::East),
            ..Reference::default()
        },
        &library(),
    ));
    painter.mirror = Mirror::Both;
    let prefab = stroke(&mut painter, &field_of(7), (1, 1), (1, 1));
    assert_eq!(
        [heading(&prefab, 1, 5), heading(&prefab, 5, 1)],
        [Some(Heading::East), Some(Heading::West)]
    );
    assert_eq!(prefab.terrain.at(Pos::new(5, 5)), '+');

    painter.select(Some(BitGrid::of(prefab.size(), [Pos::new(1, 1)])));
    let turned = painter
        .rearrange(&prefab, Transform::CLOCKWISE, Pos::default())
        .unwrap()
        .prefab;
    assert_eq!(
        [heading(&turned, 1, 1), heading(&turned, 1, 5)],
        [Some(Heading::South), Some(Heading::East)]
    );
}

#[test]
fn a_thousand_signs_each_have_their_own_text_and_erasing_them_leaves_nothing_behind() {
    let mut painter = Painter::default();
    painter.choose(Ink::thing(
        Reference::placing(Placement::Feature(Ref::to("sign"))),
        &library(),
    ));
    (painter.tool, painter.solid) = (Tool::Rectangle, true);
    let mut prefab = stroke(&mut painter, &field_of(32), (0, 0), (31, 31));
    assert_eq!(prefab.refs.len(), 1);
    for at in prefab.size().cells() {
        things::edit(&mut prefab, &[at], |sign| {
            _ = sign
                .values
                .insert("text".into(), Value::Text(at.to_string()))
        });
    }
    let saved = write_asset(&prefab.clone().into()).unwrap();
    assert_eq!(read_asset(&saved, None).unwrap(), prefab.clone().into());
    let mut roomy = prefab.reframed(Size::new(33, 32), Pos::default());
    roomy.terrain.set(Pos::new(32, 0), '.');
    let level = level_of(&roomy);
    assert_eq!(level.objects().len(), 1024);
    assert!(
        level
            .objects()
            .iter()
            .all(|sign| sign.field("text") == Some(&FieldValue::Text(sign.at().to_string())))
    );

    (painter.tool, painter.size) = (Tool::Erase, 64);
    assert_eq!(
        stroke(&mut painter, &prefab, (16, 16), (16, 16)),
        field_of(32)
    );
}

#[test]
fn erasing_a_target_takes_its_link_and_erasing_a_guard_takes_its_route() {
    let mut painter = Painter::default();
    painter.tool = Tool::Point;
    let first = sketch("Level", "c.w.. .....", GUARDED);
    let routed = stroke(&mut painter, &first, (2, 0), (4, 0));
    let routed = stroke(&mut painter, &routed, (4, 1), (4, 1));
    let route = level_of(&routed).objects[1].squad.clone().unwrap().route;
    assert_eq!(route, [Pos::new(4, 0), Pos::new(4, 1), Pos::new(2, 0)]);

    let erased = things::without(&routed, &[Pos::new(2, 0)]);
    assert_eq!(erased.script.marks().count(), 1);
    assert_eq!(Vec::from_iter(erased.refs[&'c'].values.keys()), ["gold"]);
}

#[test]
fn editing_or_copying_a_target_takes_no_link_from_another() {
    let pairs = sketch("Level", "cw....cw .........", GUARDED);
    let links = guards(&level_of(&pairs));
    for x in [1, 7] {
        let mut edited = pairs.clone();
        things::edit(&mut edited, &[Pos::new(x, 0)], |wolf| wolf.mist = true);
        assert_eq!(guards(&level_of(&edited)), links);
    }

    let one = sketch("Level", "c...w .....", GUARDED);
    let mut painter = Painter::default();
    painter.select(Some(BitGrid::of(one.size(), [Pos::new(4, 0)])));
    painter.choose(Ink::Stamp(painter.copy(&one).unwrap()));
    let pasted = stroke(&mut painter, &one, (1, 0), (1, 0));
    assert_eq!(
        guards(&level_of(&pasted)),
        [(Pos::new(0, 0), Pos::new(4, 0))]
    );
}

/// What becomes of a value when its field is declared anew, and what is said to be lost.
fn carried(old: &str, value: &str, new: &str) -> (String, Vec<String>) {
    let mut library: Library = library();
    let declare = |field: &str| {
        typed(
            "Feature",
            &format!(r#"role: Prop, fields: [(name: "f", {field})]"#),
        )
    };
    library.insert("thing", declare(old));
    let refs = format!(r#"'t': (place: [(what: Feature("thing"))], values: {{"f": {value}}}),"#);
    let mut prefab = sketch("Level", "t", &refs).into();
    library.insert("p", Clone::clone(&prefab));
    let new = CustomField {
        name: "g".into(),
        ..declare(new).custom_fields()[0].clone()
    };
    let is_choice = matches!(new.kind, FieldKind::Choice(_));
    let change = FieldChange {
        owner: Id::new(Kind::Feature, "thing"),
        old: Some(declare(old).custom_fields()[0].clone()),
        new: Some(new),
        renamed_choices: Vec::from_iter(is_choice.then(|| ("axe".into(), "hatchet".into()))),
        shown: [false; 2],
    };
    change.apply(&Id::new(Kind::Prefab, "p"), &mut prefab, &library);
    let values = &Prefab::of(&prefab).unwrap().refs[&'t'].values;
    assert!(!values.contains_key("f"));
    (
        values.get("g").map(Value::to_string).unwrap_or_default(),
        change.losses(&library),
    )
}

#[test]
fn a_field_that_is_retyped_carries_what_it_can_and_lists_the_rest() {
    let axes = r#"kind: Choice(["axe", "bow"]), list: true"#;
    let cases = [
        ("kind: Int", "7", "kind: Float", "7.0", ""),
        ("kind: Float", "2.6", "kind: Int", "3", "2.6 becomes 3"),
        ("kind: Int", "70", "kind: Int, most: 9", "9", "70 becomes 9"),
        ("kind: Int", "7", "kind: Text, list: true", r#"["7"]"#, ""),
        ("kind: Text", r#"" 12""#, "kind: Int", "12", ""),
        (
            "kind: Text",
            r#""many""#,
            "kind: Int",
            "",
            r#""many" is lost"#,
        ),
        ("kind: Bool", "true", "kind: Int", "1", ""),
        ("kind: Link", "'t'", "kind: Point", "'t'", ""),
        ("kind: Link", "'t'", "kind: Text", "", "its target is lost"),
        (
            axes,
            r#"["axe", "bow"]"#,
            r#"kind: Choice(["hatchet", "bow"]), list: true"#,
            r#"["hatchet", "bow"]"#,
            "",
        ),
        (
            axes,
            r#"["bow", "axe"]"#,
            r#"kind: Choice(["hatchet"]), list: true"#,
            r#"["hatchet"]"#,
            r#"["bow", "axe"] becomes ["hatchet"]"#,
        ),
    ];
    let (_, losses) = carried(
        r#"kind: Choice(["bow", "axe"])"#,
        r#""axe""#,
        r#"kind: Choice(["hatchet"])"#,
    );
    assert_eq!(losses, [r#"the default: "bow" becomes "hatchet""#]);
    let (_, losses) = carried("kind: Int, list: true", "[1, 2]", "kind: Int");
    assert_eq!(
        losses,
        ["the default: [] becomes 0", "p (0, 0): [1, 2] becomes 1"]
    );
    for (old, value, new, expected, loss) in cases {
        let losses = Vec::from_iter((!loss.is_empty()).then(|| format!("p (0, 0): {loss}")));
        assert_eq!(
            carried(old, value, new),
            (expected.to_owned(), losses),
            "{old} to {new}"
        );
    }
}
