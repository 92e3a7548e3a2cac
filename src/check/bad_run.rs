//! A run that ends in a soft lock, played out in the real game so that it can be watched.

use std::sync::Arc;

use crate::content::{Party, Preset};
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::grid::{Direction, Pos};
use crate::level::Level;
use crate::play::{Action, Options, Run};
use crate::reach::Move;

/// The most actions that one move may take: blows at what is in the way, and rests.
const MOST_ACTIONS: usize = 2000;

#[derive(Debug)]
pub struct BadRun {
    pub(super) level: Arc<Level>,
    /// Its party and its rules.
    pub(super) blueprint: Blueprint,
    pub(super) moves: Vec<Move>,
}

impl PartialEq for BadRun {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && self.moves == other.moves
    }
}

impl BadRun {
    /// Plays it to its end, with a party that cannot be hurt and has no explosives. There are
    /// hostiles only if one has to be killed.
    pub fn play(&self) -> Result<Run> {
        let preset = Preset {
            horde: None,
            waves: None,
            plane: None,
            ..Preset::clone(&self.blueprint.preset)
        };
        let mut library = self.blueprint.library.clone();
        let kit = Party {
            explosives: 0,
            ..Party::clone(library.get(&preset.party)?)
        };
        library.insert(preset.party.name(), kit.into());
        let options = Options {
            invulnerable: true,
            peaceful: !self.moves.iter().any(|step| matches!(step, Move::Slay(_))),
            ..Options::default()
        };
        let blueprint = Blueprint::new(&library, &self.level.preset, Arc::new(preset));
        let mut run = Run::new(blueprint.play_map(self.level.clone(), options)?);
        for &step in &self.moves {
            make_move(&mut run, step)?;
        }
        Ok(run)
    }
}

fn make_move(run: &mut Run, step: Move) -> Result<()> {
    for _ in 0..MOST_ACTIONS {
        let view = run.game().view(true);
        let at = view.party().at;
        let walk = |to: Pos| Direction::between(at, to).map(Action::Walk);
        let attack = |target: Pos| [walk(target), Some(Action::Fire(Some(target)))];
        let machine_on = |cell: Pos| view.machines().any(|machine| machine.cells.contains(&cell));
        let wanted = match step {
            Move::Step(to) if at == to => return Ok(()),
            Move::Step(to) => {
                // The party cannot squeeze past a machine that it has yet to knock down.
                let corners = [Pos::new(at.x, to.y), Pos::new(to.x, at.y)];
                [
                    walk(to),
                    corners
                        .into_iter()
                        .find(|&corner| machine_on(corner))
                        .and_then(walk),
                ]
            }
            Move::Destroy(cell) if machine_on(cell) => attack(cell),
            Move::Destroy(_) => return Ok(()),
            Move::Slay(home) => match view.tokens().find(|token| token.home == home) {
                Some(token) => attack(token.at),
                None => return Ok(()),
            },
        };
        let allowed = wanted
            .into_iter()
            .flatten()
            .find(|&action| view.refusal(action).is_none());
        if run.step(allowed.unwrap_or(Action::Rest)).is_err() {
            break;
        }
    }
    fail!(
        "the run could not be played out: the party got no farther than {}",
        run.game().position()
    )
}
