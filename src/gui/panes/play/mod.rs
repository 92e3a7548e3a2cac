//! The play pane. It plays a copy of the open document, and never changes that.

mod journey;
mod map;
mod panel;
mod pilot;
mod tools;

use super::section;
use crate::gui::jobs::Same;
use std::sync::Arc;

use egui::{Panel, Ui};
pub use tools::PlayTools;

use crate::draw::{ArtSet, MapStyle, Overlay, Scene};
use crate::error::Error;
use crate::grid::{Direction, Pos};
use crate::gui::canvas::Canvas;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::jobs::{Job, Memo};
use crate::gui::tab::Playable;
use crate::play::{Action, Options, Run, View};

/// One click walks no further than this.
const LONGEST_WALK: usize = 400;

type Shown = (Arc<Scene>, Arc<Vec<Overlay>>);

#[derive(Default)]
pub struct PlayPane {
    /// What to play. A resumed recording has none, and brings its own options.
    playable: Option<Playable>,
    loading: Job<Options, Run>,
    /// The run, and the options that it was started with.
    run: Option<(Run, Options)>,
    /// Goes up whenever the game changes.
    moves: u64,
    pub canvas: Canvas,
    art_set: Memo<(MapStyle, Same<crate::Level>), Arc<ArtSet>>,
    /// By moves, style, whether all is revealed and whether enemies' minds are shown.
    shown: Memo<(u64, MapStyle, bool, bool), Shown>,
    /// The move at which the view last went to the party.
    followed: Option<u64>,
    /// Where an explosive is being aimed.
    aim: Option<Pos>,
    refusal: Option<String>,
    pilot: pilot::Pilot,
    /// The bot whose run is opened as a replay.
    replayed: Option<crate::survey::Playtest>,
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
            run: Some((run, Options::default())),
            ..Self::default()
        }
    }

    /// Opens a bot's run, at its beginning.
    pub fn replay(
        crate::survey::Survey {
            blueprint,
            playtest,
        }: crate::survey::Survey,
        seed: u64,
    ) -> Self {
        let source = crate::gui::tab::Source::Asset(crate::content::Id::new(
            crate::content::Kind::Preset,
            &blueprint.name,
        ));
        Self {
            replayed: playtest,
            ..Self::start(Playable {
                source,
                blueprint,
                seed,
                start: None,
                place: None,
            })
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref().map(|(run, _)| run)
    }

    /// Says whether an explosive was being aimed.
    pub fn stop_aiming(&mut self) -> bool {
        self.aim.take().is_some()
    }

    pub fn run_command(&mut self, command: Command) {
        let Some(run) = self.run() else { return };
        let (step, party) = (run.past().len(), run.game().position());
        match (command, self.aim) {
            (Command::WatchBot, _) => self.pilot.watching ^= true,
            (Command::Restart, _) => self.seek(0),
            (Command::StepBack, _) => self.seek(step.saturating_sub(1)),
            (Command::StepForward, _) => self.seek(step + 1),
            (Command::Walk(direction), Some(aim)) => {
                self.aim = Some(aim.step(direction))
                    .filter(|to| to.range(party) <= 30)
                    .or(self.aim)
            }
            (Command::Confirm | Command::Throw, Some(aim)) => _ = self.act(Action::Throw(aim)),
            (Command::Throw, None)
                if run
                    .game()
                    .view(false)
                    .refusal(Action::Throw(party))
                    .is_none() =>
            {
                let nearest = run
                    .game()
                    .view(false)
                    .tokens()
                    .filter(|token| token.hostile)
                    .map(|token| token.at)
                    .min_by_key(|at| at.distance_squared(party));
                self.aim = Some(nearest.unwrap_or(party));
            }
            _ => action_of(command, party)
                .into_iter()
                .for_each(|action| _ = self.act(action)),
        }
    }

    fn seek(&mut self, step: usize) {
        self.pilot.stand_down();
        self.run.iter_mut().for_each(|(run, _)| run.seek(step));
        (self.moves, self.aim, self.refusal) = (self.moves + 1, None, None);
    }

    /// Does an action, and says whether it was done and nothing came of it.
    fn act(&mut self, action: Action) -> bool {
        self.pilot.stand_down();
        let Some((run, _)) = &mut self.run else {
            return false;
        };
        let outcome = run.step(action).map(|events| events.is_empty());
        self.refusal = outcome
            .as_ref()
            .err()
            .map(|refusal| format!("Not possible: {refusal}."));
        if outcome.is_ok() {
            (self.moves, self.aim) = (self.moves + 1, None);
        }
        outcome == Ok(true)
    }

    /// Shoots what is there if it can; otherwise walks that way until something happens.
    fn click(&mut self, goal: Pos, reveals_all: bool) {
        for _ in 0..LONGEST_WALK {
            let Some(game) = self.run().map(Run::game) else {
                return;
            };
            let (view, party) = (game.view(reveals_all), game.position());
            let is_foe = view.tokens().any(|token| token.at == goal && token.hostile);
            let action = match (self.aim, view.step_towards(goal)) {
                (Some(_), _) => Action::Throw(goal),
                _ if goal == party => Action::Rest,
                _ if is_foe
                    && goal.range(party) > 1
                    && view.refusal(Action::Fire(Some(goal))).is_none() =>
                {
                    Action::Fire(Some(goal))
                }
                (_, Some(direction)) => Action::Walk(direction),
                (_, None) => return,
            };
            let is_quiet = self.act(action) && matches!(action, Action::Walk(_));
            let goes_on = |view: View<'_>| {
                view.party().at != goal
                    && view.party().at != party
                    && !view.tokens().any(|token| token.hostile)
            };
            if !is_quiet
                || !self
                    .run()
                    .is_some_and(|run| goes_on(run.game().view(false)))
            {
                return;
            }
        }
    }

    /// Starts the run, and starts it again whenever the designer changes how it is played.
    fn load(&mut self, cx: &PaneContext<'_>, tools: &PlayTools) -> Option<Error> {
        let Playable {
            source,
            blueprint,
            seed,
            start,
            place,
        } = self.playable.as_ref()?;
        let options = Options {
            start: *start,
            place: *place,
            ..tools.options.clone()
        };
        self.loading.want(cx.jobs, options.clone(), || {
            let (source, blueprint, seed, options) =
                (source.clone(), blueprint.clone(), *seed, options.clone());
            let bot = self.replayed;
            move |progress| {
                source
                    .game(&blueprint, seed, options, progress)
                    .map(|game| match bot {
                        Some(bot) => bot.replay(game),
                        None => Run::new(game),
                    })
            }
        });
        let fresh = self
            .loading
            .value()
            .filter(|run| *run.game().options() == options);
        if let Some(run) =
            fresh.filter(|_| self.run.as_ref().is_none_or(|(_, used)| *used != options))
        {
            self.run = Some((run.clone(), options));
            self.seek(0);
        }
        self.loading.error().cloned()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, tools: &mut PlayTools) {
        if let Some(error) = self.load(cx, tools) {
            *tools = PlayTools::default();
            cx.ask(crate::gui::context::Intent::Command(Command::Stop));
            return cx.ask(crate::gui::context::Intent::Fail(error));
        }
        if self
            .run
            .as_mut()
            .is_some_and(|(run, _)| self.pilot.advance(ui, run))
        {
            (self.moves, self.aim, self.refusal) = (self.moves + 1, None, None);
        }
        let Some((run, _)) = &self.run else {
            ui.centered_and_justified(|ui| ui.weak("Generating…"));
            return;
        };
        let (mut sought, mut chosen) = (None, None);
        Panel::right("play-panel").exact_size(290.0).show(ui, |ui| {
            // Above all that changes in height, so that it holds still while a bot plays.
            ui.add_space(4.0);
            self.pilot.controls(ui, cx, run);
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| {
                    chosen = panel::show(ui, cx, run.game().view(tools.reveal), self.aim.is_some());
                    section(ui, "Designer");
                    sought = tools.show(ui, cx, run, self.playable.is_some());
                });
        });
        Panel::bottom("play-log")
            .resizable(true)
            .default_size(104.0)
            .show(ui, |ui| panel::log(ui, run, self.refusal.as_deref()));
        let stage = egui::CentralPanel::no_frame()
            .show(ui, |ui| self.show_map(ui, cx, tools))
            .inner;
        if let Some(step) = sought {
            self.seek(step);
        }
        chosen.into_iter().for_each(|action| _ = self.act(action));
        let Some(stage) = stage else { return };
        if let Some(goal) = stage.clicked() {
            self.click(goal, tools.reveal);
        }
        let party = self
            .run()
            .map(|run| run.game().position())
            .unwrap_or_default();
        let towards = |to: Pos| {
            Direction::between(
                party,
                party + Pos::new((to.x - party.x).signum(), (to.y - party.y).signum()),
            )
        };
        if let Some(direction) = stage
            .hover
            .filter(|_| stage.response.secondary_clicked())
            .and_then(towards)
        {
            self.act(Action::Run(direction));
        }
        if self.followed != Some(self.moves) {
            ui.ctx().request_repaint();
        }
    }
}

/// The action that a command stands for. A throw is tried at the party's own cell.
fn action_of(command: Command, party: Pos) -> Option<Action> {
    Some(match command {
        Command::Walk(direction) => Action::Walk(direction),
        Command::Run(direction) => Action::Run(direction),
        Command::Rest => Action::Rest,
        Command::Fight => Action::Fight,
        Command::ClearMist => Action::Clear,
        Command::Scout => Action::Scout,
        Command::Fire => Action::Fire(None),
        Command::Throw => Action::Throw(party),
        Command::Scan => Action::Scan,
        Command::Hack => Action::Hack(None),
        Command::Strip => Action::Strip,
        Command::Enter => Action::Enter,
        Command::Leave => Action::Leave,
        _ => return None,
    })
}
