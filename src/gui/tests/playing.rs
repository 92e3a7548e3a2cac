//! Playing: turns acted out, walks, and edits that land in the run.

use std::fs;
use std::sync::Arc;

use egui::{Event, Key};

use super::{CTRL, Editor};
use crate::gui::command::Scope;
use crate::gui::panes::Act;
use crate::gui::settings::Settings;
use crate::play::{Action, Outcome, Who};
use crate::testing::sketch;
use crate::{Direction, Pos, Project};

const FILE: &str = "prefabs/test.ron";
const RAT: &str = r#"'r': (place: [(what: Creature("rat"))], state: Guarding),"#;

/// The file of a Level that is drawn as for [`sketch`], and played by a preset's rules.
fn level_text(preset: &str, picture: &str, refs: &str) -> String {
    let mut prefab = sketch("Level", picture, refs);
    prefab.preset = Some(crate::content::Ref::to(preset));
    prefab.mist = preset == "grove";
    crate::formats::ron::write_asset(&prefab.into()).unwrap()
}

fn hall(cells: &str) -> String {
    format!("{0} #{cells}# {0}", "#".repeat(cells.len() + 2))
}

impl Editor {
    /// An editor that has begun to play a Level, whose file is [`FILE`].
    fn playing(preset: &str, picture: &str, refs: &str) -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let root = folder.path().join("game");
        Project::create(&root).unwrap();
        fs::write(root.join(FILE), level_text(preset, picture, refs)).unwrap();
        let mut editor = Self::on(Project::open(root).unwrap(), Settings::default(), folder);
        editor.command("open test").key(Key::F5);
        editor
    }

    fn is_playing(&self) -> bool {
        self.app().mode() == Scope::Playing
    }

    fn acts(&self) -> Vec<Act> {
        self.app().play.as_ref().unwrap().acts()
    }

    /// Draws frames until the editor asks for no more, which it has to.
    fn come_to_rest(&mut self) -> &mut Self {
        for _ in 0..600 {
            self.settle();
            if !self.harness.ctx.has_requested_repaint() {
                return self;
            }
        }
        panic!(
            "the editor never stops asking for frames: {:?}",
            self.harness.ctx.repaint_causes()
        )
    }
}

#[test]
fn each_kind_of_document_is_played_and_left_unchanged() {
    let mut editor = Editor::new();
    for name in ["preset grove", "prefab ambush-loop", "preset horde"] {
        editor.click(name).key(Key::F5);
        let start = editor.game().position();
        let view = editor.game().view(false);
        let way = Direction::SIDES
            .into_iter()
            .find(|&way| view.refusal(Action::Walk(way)).is_none())
            .unwrap();
        let to = start.step(way);
        assert_eq!(editor.tap((to.x, to.y)).game().position(), to);
        assert_eq!(editor.key(Key::R).game().turn(), 2);
        editor.chord(CTRL, Key::Z).chord(CTRL, Key::Z);
        assert_eq!(editor.game().position(), start);
        assert!(!editor.key(Key::Escape).is_playing());
        assert!(editor.app().workspace.unsaved().is_empty());
    }
    editor.key(Key::F5);
    for _ in 0..2000 {
        if editor.game().outcome().is_some() {
            break;
        }
        let can_fight = editor.game().view(false).refusal(Action::Fight).is_none();
        editor.key(if can_fight { Key::A } else { Key::R });
    }
    assert!(editor.game().outcome() == Some(Outcome::Lost));
    assert!(editor.game().view(false).horde().unwrap().wave > 2);
    assert!(editor.shows("The party falls"));
    let fatal_wave = editor.game().view(false).horde().unwrap().wave;
    assert!(editor.shows(&format!("score {}", fatal_wave - 1)));
}

#[test]
fn a_saved_run_resumes() {
    let mut editor = Editor::new();
    let file = editor.path("run.json");
    editor
        .click("preset horde")
        .key(Key::F5)
        .key(Key::R)
        .key(Key::ArrowUp);
    let digest = editor.game().digest();
    editor
        .chord(CTRL, Key::S)
        .answer(&file)
        .key(Key::Escape)
        .chord(CTRL, Key::O)
        .answer(&file);
    assert_eq!((editor.game().digest(), editor.game().turn()), (digest, 2));
}

#[test]
fn keys_in_one_frame_are_all_obeyed_at_once_whatever_is_being_acted_out() {
    let mut editor = Editor::playing("garrison", &hall("@......X"), "");
    let right = Event::Key {
        key: Key::ArrowRight,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    for (count, x) in [(1, 2), (3, 5)] {
        editor
            .harness
            .input_mut()
            .events
            .extend(vec![right.clone(); count]);
        editor.harness.step();
        assert_eq!(editor.game().position().x, x);
    }
    let last_step = Act::Step {
        who: Who::Party,
        from: Pos::new(4, 1),
        to: Pos::new(5, 1),
    };
    assert_eq!(editor.acts(), [last_step]);
}

#[test]
fn a_fight_is_acted_out_and_then_no_frame_is_asked_for() {
    let mut editor = Editor::playing("garrison", &hall("@..r...X"), RAT);
    editor.come_to_rest();
    while !editor
        .game()
        .view(true)
        .tokens()
        .all(|token| !token.hostile)
    {
        editor.key(Key::F);
    }
    let acts = editor.acts();
    assert!(
        acts.iter().any(|act| matches!(
            act,
            Act::Attack {
                is_hostile: false,
                ..
            }
        )),
        "{acts:?}"
    );
    assert!(
        acts.iter()
            .any(|act| matches!(act, Act::Label { text, .. } if text.starts_with('−')))
    );
    assert!(acts.iter().any(|act| matches!(act, Act::Death { .. })));
    editor.come_to_rest();
}

#[test]
fn a_wave_has_a_banner_and_its_monsters_are_seen_to_arrive() {
    let mut editor = Editor::new();
    editor.click("preset horde").key(Key::F5);
    assert!(editor.shows("Survive wave 1"));
    let acts = editor.acts();
    assert!(
        acts.iter()
            .any(|act| matches!(act, Act::Banner { title, .. } if title == "Wave 1"))
    );
    let hostiles = editor
        .game()
        .view(true)
        .tokens()
        .filter(|token| token.hostile)
        .count();
    assert_eq!(
        acts.iter()
            .filter(|act| matches!(act, Act::Arrival(_)))
            .count(),
        hostiles
    );
}

#[test]
fn a_walk_goes_step_by_step_and_stops_for_what_comes_into_sight() {
    let coins = r#"'c': (place: [(what: Feature("coins"))]),"#;
    let mut editor = Editor::playing("garrison", &hall("@........................c...X"), coins);
    editor.harness.key_press(Key::O);
    editor.harness.step();
    assert!(editor.game().turn() <= 2);
    editor.come_to_rest();
    let sight = editor.game().view(false).sight();
    assert_eq!(editor.game().position().x, 26 - sight);
    assert!(editor.shows("Stopped: coins"));

    assert!(editor.key(Key::G).shows("knows of no way out"));
    editor.key(Key::O).come_to_rest();
    assert!(editor.shows("Stopped: an exit in sight"));
    let turn = editor.game().turn();
    assert!(editor.key(Key::G).come_to_rest().game().turn() > turn);
}

#[test]
fn no_walk_loses_the_run_to_the_mist() {
    let mut editor = Editor::playing("grove", &hall(&format!("@{}X", ".".repeat(90))), "");
    assert!(
        editor
            .key(Key::O)
            .come_to_rest()
            .shows("temptation is nearly full")
    );
    for _ in 0..20 {
        editor.key(Key::O).come_to_rest();
    }
    assert!(editor.shows("one more turn in this mist loses the run"));
    assert_eq!(editor.game().outcome(), None);
    assert!(editor.shows("Hard mist: temptation +2"));

    editor.key(Key::ArrowRight).come_to_rest();
    assert!(editor.shows("The run is lost") && editor.shows("WHAT TEMPTED THE PARTY"));
}

#[test]
fn pointing_at_a_cell_gives_the_cost_of_the_walk() {
    let mut editor = Editor::playing("grove", &hall("@......X"), "");
    let cell = editor.come_to_rest().point((4, 1));
    editor.send(Event::PointerMoved(cell));
    assert!(editor.shows("3 turns · exhaustion +3 · temptation +6"));
}

#[test]
fn escape_closes_a_menu_and_then_only_parks_the_run() {
    let mut editor = Editor::playing("garrison", &hall("@......X"), "");
    let digest = editor.key(Key::ArrowRight).game().digest();
    assert!(editor.click("View menu").key(Key::Escape).is_playing());
    assert!(!editor.key(Key::Escape).is_playing());
    editor.click("preset grove").key(Key::F8);
    assert!(editor.is_playing());
    assert_eq!(editor.game().digest(), digest);
    editor.key(Key::Escape).click("Tab test").key(Key::F5);
    assert_eq!(editor.game().digest(), digest);
    assert!(!editor.key(Key::F4).command("open rat").is_playing());
    assert!(editor.shows("rat (species)"));
    assert_eq!(editor.key(Key::F8).game().digest(), digest);
}

#[test]
fn a_wall_painted_beside_the_run_lands_in_it_and_stepping_back_is_exact() {
    let mut editor = Editor::playing("garrison", &hall("@......X"), "");
    let first = editor.key(Key::ArrowRight).game().digest();
    let second = editor.key(Key::ArrowRight).game().digest();
    editor
        .key(Key::F8)
        .key(Key::B)
        .click("Paint wall")
        .tap((4, 1))
        .key(Key::F8);
    assert!(editor.shows("Edited: 1 cell."));
    assert!(editor.key(Key::ArrowRight).shows("Not possible"));
    assert_eq!((editor.game().turn(), editor.game().position().x), (2, 3));

    assert_eq!(editor.chord(CTRL, Key::Z).game().digest(), first);
    assert!(editor.game().level().is_walkable(Pos::new(4, 1)));
    assert!(
        !editor
            .chord(CTRL, Key::Y)
            .game()
            .level()
            .is_walkable(Pos::new(4, 1))
    );

    // In the document, the same keys undo the stroke.
    assert_eq!(
        editor.key(Key::F8).chord(CTRL, Key::Z).game().digest(),
        second
    );
    assert!(editor.game().level().is_walkable(Pos::new(4, 1)) && !editor.shows("Edited"));
}

#[test]
fn files_saved_from_outside_land_in_the_run_or_it_offers_a_replay() {
    let mut editor = Editor::playing("garrison", &hall("@......X"), "");
    editor.key(Key::ArrowRight).key(Key::ArrowRight);
    let save = |editor: &Editor, cells, refs| {
        fs::write(
            editor.path(FILE),
            level_text("garrison", &hall(cells), refs),
        )
        .unwrap()
    };
    let rat = |editor: &Editor| {
        editor
            .game()
            .view(true)
            .tokens()
            .find(|token| token.species == "rat")
    };

    save(&editor, "@....r.X", RAT);
    editor.wait_for(|editor| rat(editor).is_some());
    fs::write(
        editor.path("assets/creatures/rat.ron"),
        "Species(version: 1, hp: 700)",
    )
    .unwrap();
    editor.wait_for(|editor| rat(editor).unwrap().hp.1 >= 700);
    assert_eq!((editor.game().turn(), editor.game().position().x), (2, 3));

    save(&editor, ".@.......X", "");
    editor.wait_for(|editor| {
        editor.shows("The edit is not in the run: the map was 10×3, and is now 12×3.")
    });
    editor.click("Replay the same actions on the edited map");
    assert!(editor.shows("Replayed 2 actions."));
    assert_eq!(
        (editor.game().level().width(), editor.game().position().x),
        (12, 4)
    );
}

#[test]
fn a_battle_shows_its_clock_and_its_mist_until_it_ends() {
    let refs = r#"'r': (place: [(what: Creature("rat"), squad: (least: 4, most: 4))], state: Guarding, formation: Column),"#;
    let mut editor = Editor::playing("grove", &hall("@r..X"), refs);
    assert!(!editor.shows("s of battle"));
    editor.key(Key::ArrowRight);
    assert!(editor.shows("5 s of battle · a turn ends in 10 s. In "));
    while editor
        .game()
        .view(false)
        .tokens()
        .any(|token| token.hostile)
    {
        editor.key(Key::ArrowRight);
    }
    assert!(!editor.come_to_rest().shows("s of battle"));
}
