//! Gimmicks: what a map's own ground and weather do. Their numbers are read from the preset.

mod fire;
pub mod pushing;
mod rising;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::fire::Fires;
pub use self::rising::Graves;
use crate::content::{Blinking, Gimmick, Healing};
use crate::grid::{Areas, BitGrid, Pos};
use crate::play::event::detail::{Cause, Detail};
use crate::play::event::{GimmickNews, Happening};
use crate::play::map::MapState;
use crate::play::resolve::{ResolvedAction, blows_to_dig};
use crate::play::signal::Signal;
use crate::play::storage::by_cell;
use crate::play::{doors, spawn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GimmickState {
    pub fires: Fires,
    pub graves: Graves,
    /// The blows that each cell which is being dug has had.
    #[serde(with = "by_cell")]
    pub dug: BTreeMap<Pos, i32>,
}

impl GimmickState {
    pub(super) fn perform(&mut self, action: ResolvedAction, map: &mut MapState) {
        if let ResolvedAction::Dig(at) = action {
            return self.dig(at, map);
        }
        for gimmick in &map.setup.clone().blueprint.preset.gimmicks {
            if let (Gimmick::Blinking(blinking), ResolvedAction::Rest) = (gimmick, action) {
                blink(blinking, map);
            }
        }
    }

    fn dig(&mut self, at: Pos, map: &mut MapState) {
        let blows = self.dug.entry(at).or_default();
        *blows += 1;
        let is_through = Some(*blows) >= blows_to_dig(map, at);
        map.report(at, Happening::Gimmick(GimmickNews::Dug { is_through }));
        if is_through {
            self.dug.remove(&at);
            doors::raze(map, at);
        }
    }

    pub(super) fn react(&mut self, signal: &Signal, map: &mut MapState) {
        let Signal::Fell { victim, level } = signal else {
            return;
        };
        for gimmick in &map.setup.clone().blueprint.preset.gimmicks {
            if let Gimmick::Rising(rising) = gimmick {
                self.graves.bury(rising, victim, *level, map);
            }
        }
    }

    pub(super) fn end_turn(&mut self, map: &mut MapState) {
        for gimmick in &map.setup.clone().blueprint.preset.gimmicks {
            match gimmick {
                _ if map.has_ended() => {}
                Gimmick::Wind(wind) => pushing::blow(wind, map),
                Gimmick::Current(current) => pushing::carry(current, map),
                Gimmick::Fire(fire) => self.fires.end_turn(fire, map),
                Gimmick::Healing(healing) => heal(healing, map),
                Gimmick::Rising(_) => self.graves.end_turn(map),
                Gimmick::Digging(_) | Gimmick::Blinking(_) => {}
            }
        }
    }
}

fn heal(healing: &Healing, map: &mut MapState) {
    if map.terrain().is_of(map.saved.party.at, &healing.tile) {
        map.heal_party(healing.heal, Cause::Feature(healing.tile.name().to_owned()));
    }
    for id in map.saved.actors.ids() {
        let at = map.saved.actors.get(id).map(|actor| actor.at());
        if let Some(at) = at.filter(|&at| map.terrain().is_of(at, &healing.tile))
            && let Some(actor) = map.saved.actors.get_mut(id)
            && let mended @ 1.. = actor.heal_front(healing.heal)
        {
            map.stage(at, Detail::Mended(mended));
        }
    }
}

/// The party lands only where it could walk back from, so a blink never gets round a barrier.
fn blink(blinking: &Blinking, map: &mut MapState) {
    let (terrain, from) = (map.terrain(), map.saved.party.at);
    if !terrain.is_of(from, &blinking.tile) || map.saved.actors.iter().any(|actor| actor.in_battle)
    {
        return;
    }
    let is_bare = |at| at == from || pushing::can_land_on(map, at);
    let is_passable =
        |at| is_bare(at) || (terrain.party_can_stand(at) && !terrain.tile(at).is_open_ground());
    let floor = BitGrid::from_fn(terrain.level.size(), |at| {
        is_passable(at) && !terrain.is_sealed(at)
    });
    let is_landing = |&at: &Pos| {
        terrain.is_of(at, &blinking.tile)
            && at.range(from) >= blinking.least
            && !map.obstacles().is_occupied(at)
    };
    let landings: Vec<Pos> = Areas::of(&floor)
        .holding([from])
        .iter()
        .filter(is_landing)
        .collect();
    if let Some(&to) = map.saved.rng.pick(&landings) {
        let allies = map.saved.actors.remove_allies();
        spawn::set_party_down(map, to, allies);
        map.report_here(Happening::Gimmick(GimmickNews::Blinked));
    }
}
