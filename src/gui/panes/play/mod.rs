//! The play pane. It plays a copy of the open document, and never changes that.

mod actions;
mod autoplay;
mod journey;
mod log;
mod map;
mod panel;
mod text;
mod tools;
mod widgets;

use std::sync::Arc;

use egui::{CentralPanel, Panel, ScrollArea, Ui};

use self::actions::action_of;
use self::autoplay::Autoplay;
pub use self::tools::PlayTools;
use super::section;
use crate::content::{Id, Kind};
use crate::draw::{ArtSet, MapStyle, Overlay, Scene};
use crate::error::Error;
use crate::grid::{Direction, Pos};
use crate::gui::canvas::Canvas;
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::{ByAddress, Job, Memo};
use crate::gui::source::{Playable, Source};
use crate::level::Level;
use crate::play::{Action, Options, Run, View};
use crate::survey::{Playtest, Survey};

/// One click walks no further than this.
const LONGEST_WALK: usize = 400;
/// The movement keys take the aim no further than this from the party.
const LONGEST_AIM: i32 = 30;

/// What the map is drawn from.
#[derive(PartialEq)]
struct SceneKey {
    moves: u64,
    style: MapStyle,
    reveal: bool,
    enemy_overlay: bool,
}

#[derive(Default)]
pub struct PlayPane {
    /// What to play. A resumed recording has none, and brings its own options.
    playable: Option<Playable>,
    loading: Job<Options, Run>,
    run: Option<Run>,
    /// The options that the run was loaded with.
    loaded_with: Options,
    /// Goes up whenever the game changes.
    moves: u64,
    pub canvas: Canvas,
    art_set: Memo<(MapStyle, ByAddress<Level>), Arc<ArtSet>>,
    scene: Memo<SceneKey, (Arc<Scene>, Arc<Vec<Overlay>>)>,
    /// The move at which the view last went to the party.
    followed: Option<u64>,
    /// Where an explosive is being aimed.
    aim: Option<Pos>,
    /// Why the last action was not done.
    refusal: Option<String>,
    autoplay: Autoplay,
    /// The bot whose run is opened as a replay.
    replayed: Option<Playtest>,
}

impl PlayPane {
    pub fn start(playable: Playable) -> Self {
        Self {
            playable: Some(playable),
            ..Self::default()
        }
    }

    pub fn resume(run: Run) -> Self {
        Self {
            run: Some(run),
            ..Self::default()
        }
    }

    /// Plays a run back from its beginning.
    pub fn watch(mut run: Run) -> Self {
        run.seek(0);
        Self {
            autoplay: Autoplay::playing_back(),
            ..Self::resume(run)
        }
    }

    /// Opens a bot's run, at its beginning.
    pub fn replay(survey: Survey, seed: u64) -> Self {
        let playable = Playable {
            source: Source::Asset(Id::new(Kind::Preset, &survey.blueprint.name)),
            blueprint: survey.blueprint,
            seed,
            start: None,
            place: None,
        };
        Self {
            replayed: survey.playtest,
            ..Self::start(playable)
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// Says whether an explosive was being aimed.
    pub fn stop_aiming(&mut self) -> bool {
        self.aim.take().is_some()
    }

    pub fn run_command(&mut self, command: Command) {
        let Some(run) = &self.run else { return };
        let step = run.past().len();
        let party = run.game().position();
        match (command, self.aim) {
            (Command::WatchBot, _) => self.autoplay.watching = !self.autoplay.watching,
            (Command::Restart, _) => self.seek(0),
            (Command::StepBack, _) => self.seek(step.saturating_sub(1)),
            (Command::StepForward, _) => self.seek(step + 1),
            (Command::Walk(direction), Some(aim)) => {
                let moved = aim.step(direction);
                if moved.range(party) <= LONGEST_AIM {
                    self.aim = Some(moved);
                }
            }
            (Command::Confirm | Command::Throw, Some(aim)) => {
                self.act(Action::Throw(aim));
            }
            (Command::Throw, None) => {
                let view = run.game().view(false);
                if view.refusal(Action::Throw(party)).is_none() {
                    self.aim = Some(nearest_hostile(view, party).unwrap_or(party));
                } else {
                    // Trying it puts the reason in the log.
                    self.act(Action::Throw(party));
                }
            }
            _ => {
                if let Some(action) = action_of(command, party) {
                    self.act(action);
                }
            }
        }
    }

    /// Has the map drawn again, and drops what belonged to the last position.
    fn game_changed(&mut self) {
        self.moves += 1;
        self.aim = None;
        self.refusal = None;
    }

    fn seek(&mut self, step: usize) {
        self.autoplay.stop();
        if let Some(run) = &mut self.run {
            run.seek(step);
        }
        self.game_changed();
    }

    /// Does an action, and says whether it was done and nothing came of it.
    fn act(&mut self, action: Action) -> bool {
        self.autoplay.stop();
        let Some(run) = &mut self.run else {
            return false;
        };
        match run.step(action) {
            Ok(events) => {
                let is_quiet = events.is_empty();
                self.game_changed();
                is_quiet
            }
            Err(refusal) => {
                self.refusal = Some(format!("Not possible: {refusal}."));
                false
            }
        }
    }

    /// Shoots what is there if it can; otherwise walks that way until something happens.
    fn click(&mut self, goal: Pos, reveals_all: bool) {
        if self.aim.is_some() {
            self.act(Action::Throw(goal));
            return;
        }
        for _ in 0..LONGEST_WALK {
            let Some(run) = &self.run else { return };
            let from = run.game().position();
            let Some(action) = click_action(run.game().view(reveals_all), from, goal) else {
                return;
            };
            let walked_quietly = self.act(action) && matches!(action, Action::Walk(_));
            if !walked_quietly || !self.should_walk_on(from, goal) {
                return;
            }
        }
    }

    /// Whether the party has left `from`, has yet to reach `goal`, and sees no hostile.
    fn should_walk_on(&self, from: Pos, goal: Pos) -> bool {
        let Some(run) = &self.run else { return false };
        let view = run.game().view(false);
        let at = view.party().at;
        at != goal && at != from && !view.tokens().any(|token| token.hostile)
    }

    fn run_towards(&mut self, goal: Pos) {
        let Some(run) = &self.run else { return };
        let party = run.game().position();
        let step = Pos::new((goal.x - party.x).signum(), (goal.y - party.y).signum());
        if let Some(direction) = Direction::between(party, party + step) {
            self.act(Action::Run(direction));
        }
    }

    /// Starts the run, and starts it again whenever the designer changes how it is played.
    fn load(&mut self, cx: &PaneContext<'_>, tools: &PlayTools) -> Option<Error> {
        let playable = self.playable.as_ref()?;
        let options = Options {
            start: playable.start,
            place: playable.place,
            ..tools.options.clone()
        };
        self.loading.request(cx.jobs, options.clone(), || {
            let source = playable.source.clone();
            let blueprint = playable.blueprint.clone();
            let seed = playable.seed;
            let options = options.clone();
            let bot = self.replayed;
            move |progress| {
                let game = source.game(&blueprint, seed, options, progress)?;
                Ok(match bot {
                    Some(bot) => bot.replay(game),
                    None => Run::new(game),
                })
            }
        });
        let is_out_of_date = self.run.is_none() || self.loaded_with != options;
        if is_out_of_date
            && let Some(run) = self.loading.value()
            && *run.game().options() == options
        {
            self.run = Some(run.clone());
            self.loaded_with = options;
            self.seek(0);
        }
        self.loading.error().cloned()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, tools: &mut PlayTools) {
        if let Some(error) = self.load(cx, tools) {
            *tools = PlayTools::default();
            cx.queue(Intent::Command(Command::Stop));
            cx.queue(Intent::Fail(error));
            return;
        }
        if let Some(run) = &mut self.run
            && self.autoplay.advance(ui, run)
        {
            self.game_changed();
        }
        let Some(run) = &self.run else {
            ui.centered_and_justified(|ui| ui.weak("Generating…"));
            return;
        };
        let mut scrubbed_to = None;
        let mut chosen = None;
        Panel::right("play-panel").exact_size(290.0).show(ui, |ui| {
            // Above all that changes in height, so that it holds still while a bot plays.
            ui.add_space(4.0);
            self.autoplay.controls(ui, cx, run);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                chosen = panel::show(ui, cx, run.game().view(tools.reveal), self.aim.is_some());
                section(ui, "Designer");
                scrubbed_to = tools.show(ui, cx, run, self.playable.is_some());
            });
        });
        Panel::bottom("play-log")
            .resizable(true)
            .default_size(104.0)
            .show(ui, |ui| log::show(ui, run, self.refusal.as_deref()));
        let frame = CentralPanel::no_frame()
            .show(ui, |ui| self.show_map(ui, cx, tools))
            .inner;

        if let Some(step) = scrubbed_to {
            self.seek(step);
        }
        if let Some(action) = chosen {
            self.act(action);
        }
        let Some(frame) = frame else { return };
        if let Some(goal) = frame.clicked() {
            self.click(goal, tools.reveal);
        }
        if frame.response.secondary_clicked()
            && let Some(goal) = frame.hover
        {
            self.run_towards(goal);
        }
        if self.followed != Some(self.moves) {
            ui.ctx().request_repaint();
        }
    }
}

fn nearest_hostile(view: View<'_>, party: Pos) -> Option<Pos> {
    view.tokens()
        .filter(|token| token.hostile)
        .map(|token| token.at)
        .min_by_key(|at| at.distance_squared(party))
}

/// The next action that a click on `goal` stands for.
fn click_action(view: View<'_>, party: Pos, goal: Pos) -> Option<Action> {
    if goal == party {
        return Some(Action::Rest);
    }
    let is_hostile = view.tokens().any(|token| token.at == goal && token.hostile);
    let fire = Action::Fire(Some(goal));
    if is_hostile && goal.range(party) > 1 && view.refusal(fire).is_none() {
        return Some(fire);
    }
    view.step_towards(goal).map(Action::Walk)
}
