//! Surveys, tuning, and watching a bot.

use egui::{Key, Role};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use super::{CTRL, Editor};

impl Editor {
    pub(super) fn set_number(&mut self, label: &str, text: &str) -> &mut Self {
        self.type_number(label, text).key(Key::Enter)
    }

    /// Leaves the box with the keyboard.
    pub(super) fn type_number(&mut self, label: &str, text: &str) -> &mut Self {
        self.harness
            .get_all_by_role_and_label(Role::SpinButton, label)
            .last()
            .unwrap()
            .focus();
        self.settle().send(egui::Event::Text(text.into()))
    }

    pub(super) fn seed(&self) -> u64 {
        self.app().tab().unwrap().seed
    }
}

#[test]
fn a_survey_opens_seeds_from_its_table_and_plots_and_shows_what_an_edit_changed() {
    let mut editor = Editor::new();
    editor
        .command("open horde")
        .click("Survey")
        .set_number("How many seeds", "40")
        .click("Run the survey")
        .click("Keep as baseline");
    editor
        .click("Table")
        .click("Sort by openness")
        .click("Open seed 7");
    assert_eq!(editor.seed(), 7);
    for (sheet, plot) in [("Scatter", "Scatter plot"), ("Histogram", "Histogram plot")] {
        editor
            .key(Key::N)
            .click(sheet)
            .harness
            .get_by_label(plot)
            .click();
        assert!(editor.settle().seed() < 40);
    }
    editor
        .click("Tune")
        .click("Target metric")
        .click("Openness")
        .set_number("Target to", "0.55")
        .set_number("Target from", "0.5");
    editor
        .click("Search for values")
        .click("Apply these values");
    assert!(editor.shows("Openness from 0.5 to 0.55 is met"));
    assert!(editor.shows("Tab horde*"));
    assert!(editor.shows("The preset has these values"));
    assert!(!editor.shows("Apply these values"));
    editor.click("Sweep a parameter").click("Run the sweep");
    assert!(editor.shows("The mean of 60 seeds"));
    editor
        .click("Survey")
        .click("Summary")
        .click("Run the survey");
    assert!(editor.shows("down from 0.6"));
    editor.chord(CTRL, Key::Z);
    assert!(
        editor.app().workspace.unsaved().is_empty(),
        "tuning is one undo step"
    );
}

#[test]
fn a_surveyed_run_opens_as_a_replay_and_heat_and_quarters_are_shown() {
    let mut editor = Editor::new();
    editor
        .command("open garrison")
        .click("Survey")
        .set_number("How many seeds", "4")
        .click("Bot")
        .click("Rusher")
        .click("Run the survey");
    assert!(editor.shows("95% interval"));
    assert!(editor.click("Quarters").shows("Danger"));
    editor.click("Heat").click("Play seed 1 50 times");
    assert!(editor.shows("Heat map"));
    editor.click("Table").click("Replay seed 2");
    let run = editor.app().play.as_ref().unwrap().run().unwrap();
    assert!(run.length() > 5);
    assert!(!run.past().is_empty(), "it plays back by itself");
    assert!(run.game().level().seed == 2);
    assert_eq!(editor.level().seed, 2, "the map beside it is the run's own");
}

#[test]
fn a_sweep_shows_the_parameter_that_it_would_run_after_its_own_is_removed() {
    let least = |editor: &Editor| {
        let node = editor.harness.get_by_label("Sweep from");
        node.accesskit_node().numeric_value()
    };
    let mut editor = Editor::new();
    editor
        .click("preset cavern")
        .click("Tune")
        .click("Sweep a parameter");
    assert_eq!(least(&editor), Some(0.115), "half of the noise's floor");
    editor.click("Remove Noise");
    assert_eq!(least(&editor), Some(1.0), "half of the depth");
}

#[test]
fn a_bot_is_watched_and_taken_over() {
    let mut editor = Editor::new();
    editor.key(Key::F5).key(Key::F6).settle();
    assert!(editor.game().turn() > 2);
    let turn = editor.key(Key::R).game().turn();
    assert_eq!(editor.settle().settle().game().turn(), turn);
}
