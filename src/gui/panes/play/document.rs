//! The document that a run is of: starting the run, and carrying it over to each edit.

use super::session::Session;
use crate::error::Error;
use crate::gui::context::PaneContext;
use crate::gui::jobs::Job;
use crate::gui::playable::Playable;
use crate::play::{Action, Game, Options, Run};
use crate::survey::Survey;
use crate::words::counted;

/// What a new game is made from: the workspace's revision, and the designer's options.
type Version = (u64, Options);

pub struct Document {
    pub playable: Playable,
    /// The survey whose bot's run is opened, in place of a new one.
    survey: Option<Survey>,
    loading: Job<Version, (Version, Run)>,
    latest: Option<Latest>,
    /// Why the run has not taken the latest edit.
    misfit: Option<String>,
}

/// The newest version that made a game.
struct Latest {
    version: Version,
    /// Before its first action.
    game: Game,
    /// The run began on another map, or under other rules.
    is_edited: bool,
}

impl Document {
    pub fn new(playable: Playable, survey: Option<Survey>) -> Self {
        Self {
            playable,
            survey,
            loading: Job::default(),
            latest: None,
            misfit: None,
        }
    }

    /// Why the document as it is now makes no game.
    pub fn error(&self) -> Option<&Error> {
        self.loading.error()
    }

    pub fn misfit(&self) -> Option<&str> {
        self.misfit.as_deref()
    }

    pub fn differs_from_beginning(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.is_edited)
    }

    /// Starts the run, starts it again when the options change, and brings edits into it.
    pub fn follow(
        &mut self,
        cx: &PaneContext<'_>,
        options: &Options,
        session: &mut Option<Session>,
    ) {
        let options = Options {
            start: self.playable.start,
            place: self.playable.place,
            ..options.clone()
        };
        let version = (cx.workspace.revision(), options);
        self.loading.request(cx.jobs, version.clone(), || {
            let (source, seed) = (self.playable.source.clone(), self.playable.seed);
            let (blueprint, bot) = match &self.survey {
                Some(survey) => (Ok(survey.blueprint.clone()), survey.playtest),
                None => (self.playable.blueprint(cx.library()), None),
            };
            let version = version.clone();
            move |progress| {
                let game = source.game(&blueprint?, seed, version.1.clone(), progress)?;
                let run = match bot {
                    Some(bot) => bot.replay(game),
                    None => Run::new(game),
                };
                Ok((version, run))
            }
        });
        let Some((version, run)) = self.loading.value() else {
            return;
        };
        if self
            .latest
            .as_ref()
            .is_some_and(|latest| latest.version == *version)
        {
            return;
        }
        self.survey = None;
        let game = run.game();
        let latest = self.latest.insert(Latest {
            version: version.clone(),
            game: game.clone(),
            is_edited: false,
        });
        match session {
            Some(session) if session.run().game().options() == game.options() => {
                latest.is_edited = !game.is_made_like(session.run().beginning());
                self.misfit = None;
                self.take_edit(session);
            }
            Some(session) => {
                self.misfit = None;
                session.replace(run.clone());
            }
            None => *session = Some(Session::new(run.clone())),
        }
    }

    /// Brings the run up to the document, if it is behind.
    pub fn catch_up(&mut self, session: &mut Session) {
        if let Some(latest) = &self.latest
            && (latest.is_edited || session.run().has_edits())
        {
            self.apply(session);
        }
    }

    /// Steps that were gone back over are not lost to an edit that changes nothing in play.
    fn take_edit(&mut self, session: &mut Session) {
        let run = session.run();
        let is_news = |latest: &Latest| !latest.game.is_made_like(run.newest());
        if run.future().is_empty() || self.latest.as_ref().is_some_and(is_news) {
            self.apply(session);
        }
    }

    fn apply(&mut self, session: &mut Session) {
        let Some(Latest { game: fresh, .. }) = &self.latest else {
            return;
        };
        let run = session.run();
        self.misfit = None;
        if fresh.is_made_like(run.game()) {
            return;
        }
        if run.past().is_empty() {
            return self.start_again(session, &[]);
        }
        if fresh.is_made_like(run.before_edit()) {
            return session.edit(&[], Run::undo_edit);
        }
        // From the last action, so that a stroke that is painted over or undone leaves no mark.
        match run.before_edit().edited(fresh) {
            Ok(edited) => session.edit(&edited.cells, |run| run.edit(edited.game, edited.summary)),
            Err(misfit) => self.misfit = Some(misfit.to_string()),
        }
    }

    /// Starts a new run on the document as it is now, and does some actions in it while they are allowed.
    pub fn start_again(&mut self, session: &mut Session, actions: &[Action]) {
        let Some(latest) = &mut self.latest else {
            return;
        };
        latest.is_edited = false;
        self.misfit = None;
        let mut run = Run::new(latest.game.clone());
        let refused = actions
            .iter()
            .find_map(|&action| Some((action, run.step(action).err()?)));
        let done = run.past().len();
        session.replace(run);
        session.remark = match refused {
            Some((action, refusal)) => Some(format!(
                "Replayed {done} of {}. The next, {action}, is not possible: {refusal}.",
                counted(actions.len(), "action")
            )),
            None => (done > 0).then(|| format!("Replayed {}.", counted(done, "action"))),
        };
    }
}
