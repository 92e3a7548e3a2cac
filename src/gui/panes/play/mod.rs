//! The play pane. It plays a copy of a document, follows the edits to it, and never changes it.

mod actions;
mod autoplay;
mod battle;
mod camera;
mod chronicle;
mod column;
mod document;
mod ending;
mod journey;
mod log;
mod map;
mod marks;
mod minimap;
mod panel;
mod session;
mod sightings;
mod stage;
mod tableau;
mod text;
mod tools;
mod walk;
mod weather;
mod widgets;

use self::actions::action_of;
use self::autoplay::Autoplay;
use self::document::Document;
use self::map::MapView;
use self::session::Session;
#[cfg(test)]
pub use self::stage::Act;
pub use self::tools::PlayTools;
use self::walk::{Goal, Walk};
use crate::content::{Id, Kind};
use crate::grid::{Direction, Pos};
use crate::gui::command::Command;
use crate::gui::playable::{Playable, Staging};
use crate::gui::source::Source;
use crate::play::{Action, Run, View};
use crate::survey::Survey;

/// The movement keys take the aim no further than this from the party.
const LONGEST_AIM: i32 = 30;

/// Where the designer's attention is, while there is a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attention {
    /// The run has the keys.
    #[default]
    Run,
    /// The run is on show, and the document beside it has the keys.
    Document,
    /// The run is put away, as it was.
    Parked,
}

#[derive(Default)]
pub struct PlayPane {
    pub attention: Attention,
    /// What is played. A recording has none, and brings its own maps and options.
    document: Option<Document>,
    /// There is none until the map has been generated.
    session: Option<Session>,
    pub map: MapView,
    /// Where an explosive is being aimed.
    aim: Option<Pos>,
    walk: Option<Walk>,
    autoplay: Autoplay,
    /// As of the last frame, so that a walk goes by what the designer is shown.
    reveals_all: bool,
    /// The part of the window that it took in the last frame.
    pub area: Option<egui::Rect>,
    /// The click in hand only gave it the keys.
    pub ignores_click: bool,
    /// The pointer has moved since the last key, so the way to it is worth showing.
    is_pointing: bool,
}

impl PlayPane {
    pub fn start(playable: Playable) -> Self {
        Self {
            document: Some(Document::new(playable, None)),
            ..Self::default()
        }
    }

    pub fn resume(run: Run) -> Self {
        Self {
            session: Some(Session::new(run)),
            ..Self::default()
        }
    }

    /// Plays a run that ends in a soft lock back from its beginning.
    pub fn watch(mut run: Run) -> Self {
        run.seek(0);
        Self {
            autoplay: Autoplay::playing_back(
                "The party is stuck: no order of play wins from here.",
            ),
            ..Self::resume(run)
        }
    }

    /// Plays a bot's run back from its beginning.
    pub fn replay(survey: Survey, seed: u64) -> Self {
        let playable = Playable {
            source: Source::Asset(Id::new(Kind::Preset, &survey.blueprint.name)),
            staging: Staging::AsItIs,
            seed,
            start: None,
            place: None,
        };
        Self {
            document: Some(Document::new(playable, Some(survey))),
            autoplay: Autoplay::playing_back("The bot's run ends here."),
            ..Self::default()
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.session.as_ref().map(Session::run)
    }

    /// What is being acted out.
    #[cfg(test)]
    pub fn acts(&self) -> Vec<Act> {
        self.session
            .iter()
            .flat_map(|session| session.stage.acts())
            .cloned()
            .collect()
    }

    pub fn playable(&self) -> Option<&Playable> {
        self.document.as_ref().map(|document| &document.playable)
    }

    pub fn playable_mut(&mut self) -> Option<&mut Playable> {
        self.document
            .as_mut()
            .map(|document| &mut document.playable)
    }

    /// Whether the document has been edited since some of the run's actions were done.
    pub fn can_retrace(&self) -> bool {
        let both = self.document.as_ref().zip(self.run());
        both.is_some_and(|(document, run)| {
            document.differs_from_beginning() && !run.past().is_empty()
        })
    }

    /// Stops an aim, a walk or a bot, and says whether there was one to stop.
    pub fn interrupt(&mut self) -> bool {
        let was_busy = self.aim.is_some() || self.walk.is_some() || self.autoplay.watching;
        self.aim = None;
        self.walk = None;
        self.autoplay.stop();
        was_busy
    }

    pub fn run_command(&mut self, command: Command) {
        self.is_pointing = false;
        let Some(run) = self.run() else { return };
        let step = run.past().len();
        let party = run.game().position();
        match (command, self.aim) {
            (Command::FitRun, _) => self.map.camera.toggle_fit(),
            (Command::WatchBot, _) => {
                self.walk = None;
                self.autoplay.watching = !self.autoplay.watching;
            }
            (Command::Restart, _) => self.restart(),
            (Command::Retrace, _) => self.retrace(),
            (Command::StepBack, _) => self.seek(step.saturating_sub(1)),
            (Command::StepForward, _) => self.seek(step + 1),
            (Command::Explore, _) => self.set_out(Goal::Unknown),
            (Command::GoToExit, _) => self.set_out(Goal::WayOut),
            (Command::Walk(direction), Some(aim)) => {
                let moved = aim.step(direction);
                if moved.range(party) <= LONGEST_AIM {
                    self.aim = Some(moved);
                }
            }
            (Command::Confirm | Command::Throw, Some(aim)) => self.act(Action::Throw(aim)),
            (Command::Throw, None) => {
                let view = run.game().view(false);
                if view.refusal(Action::Throw(party)).is_none() {
                    let aim = first_aim(view, party);
                    self.interrupt();
                    self.aim = Some(aim);
                } else {
                    // Trying it gives the reason.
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

    fn seek(&mut self, step: usize) {
        self.interrupt();
        if let Some(session) = &mut self.session {
            session.seek(step);
        }
    }

    /// Goes back to the first step, on the document as it is now.
    fn restart(&mut self) {
        match self
            .document
            .as_ref()
            .filter(|document| document.differs_from_beginning())
        {
            Some(_) => self.start_again_with(&[]),
            None => self.seek(0),
        }
    }

    fn retrace(&mut self) {
        let past = self.run().map_or(&[][..], Run::past);
        let actions: Vec<Action> = past.iter().map(|played| played.action).collect();
        self.start_again_with(&actions);
    }

    fn start_again_with(&mut self, actions: &[Action]) {
        self.interrupt();
        if let (Some(document), Some(session)) = (&mut self.document, &mut self.session) {
            document.start_again(session, actions);
        }
    }

    /// Does an action of the designer's own, which stops whatever was under way.
    fn act(&mut self, action: Action) {
        self.interrupt();
        self.perform(action);
    }

    /// Does an action on the document as it is now, if the run can take that.
    fn perform(&mut self, action: Action) {
        let Some(session) = &mut self.session else {
            return;
        };
        // The run may have been stepped back to before an edit.
        if let Some(document) = &mut self.document {
            document.catch_up(session);
        }
        session.act(action);
        // The party may have stepped off the cell that kept an edit out.
        if let Some(document) = &mut self.document {
            document.catch_up(session);
        }
    }

    /// Rests, throws or shoots if that is what a click there means; otherwise sets out for it.
    fn click(&mut self, goal: Pos) {
        let Some(run) = self.run() else { return };
        match click_action(run.game().players_view(self.reveals_all), goal) {
            _ if self.aim.is_some() => self.act(Action::Throw(goal)),
            Some(action) => self.act(action),
            None => self.set_out(Goal::Cell(goal)),
        }
    }

    fn set_out(&mut self, goal: Goal) {
        self.interrupt();
        if let Some(run) = self.run() {
            self.walk = Some(Walk::new(goal, run.game().players_view(self.reveals_all)));
            self.walk_on();
        }
    }

    /// Takes the next step of the walk, or ends it.
    fn walk_on(&mut self) {
        let (Some(walk), Some(session)) = (&mut self.walk, &mut self.session) else {
            return;
        };
        match walk.next_step(session, self.reveals_all) {
            Ok(direction) => self.perform(Action::Walk(direction)),
            Err(stop) => {
                if let Some(reason) = stop.0 {
                    session.remark = Some(reason);
                }
                self.walk = None;
            }
        }
    }

    fn run_towards(&mut self, goal: Pos) {
        let Some(run) = self.run() else { return };
        let party = run.game().position();
        let step = Pos::new((goal.x - party.x).signum(), (goal.y - party.y).signum());
        if let Some(direction) = Direction::between(party, party + step) {
            self.act(Action::Run(direction));
        }
    }
}

/// The nearest hostile, or else the nearest machine in sight, or else the party's own cell.
fn first_aim(view: View<'_>, party: Pos) -> Pos {
    let hostiles = view
        .tokens()
        .filter(|token| token.hostile)
        .map(|token| token.at);
    let machines = view
        .machines_in_sight()
        .flat_map(|(machine, _)| machine.cells.iter().copied());
    party
        .nearest(hostiles)
        .or_else(|| party.nearest(machines))
        .unwrap_or(party)
}

/// What a click on a cell does, unless it is a walk.
fn click_action(view: View<'_>, goal: Pos) -> Option<Action> {
    let party = view.party().at;
    if goal == party {
        return Some(Action::Rest);
    }
    let is_target = view.tokens().any(|token| token.at == goal && token.hostile)
        || view.machines().any(|machine| machine.cells.contains(&goal));
    let fire = Action::Fire(Some(goal));
    (is_target && goal.range(party) > 1 && view.refusal(fire).is_none()).then_some(fire)
}
