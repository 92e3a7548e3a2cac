//! What the pane draws of one moment of a game. It is worked out once, and not in every frame.

use std::sync::Arc;

use super::stage::Figure;
use super::tools::PlayTools;
use crate::content::{Rgb, Stance};
use crate::draw::{ArtSet, Icon, Overlay, Scene};
use crate::grid::{Grid, Pos, Rect};
use crate::level::Mist;
use crate::play::{Game, Who};
use crate::world_map::PlaceId;

pub struct Tableau {
    pub place: PlaceId,
    /// Without the tokens.
    pub scene: Arc<Scene>,
    pub overlays: Arc<Vec<Overlay>>,
    /// From the back of the picture to the front.
    pub figures: Vec<Figure>,
    /// The bounds of the known cells.
    pub known: Rect,
    /// Under the crawl, the mist on each known cell.
    pub mist: Option<Grid<Mist>>,
    /// The marks that lie under mist, to be drawn again over it.
    pub misted_marks: Vec<(Pos, Icon)>,
    pub ways_out: Vec<Pos>,
}

impl Tableau {
    pub fn new(game: &Game, tools: &PlayTools, art_set: &Arc<ArtSet>) -> Self {
        let view = game.players_view(tools.reveal);
        let party = view.party();
        let known = view.known();
        let tokens = view.tokens().map(|token| Figure {
            who: Who::Actor(token.id),
            at: token.at,
            icon: Icon::of_token(&token, &art_set.library),
            hp: token.hp,
            is_friend: token.stance == Stance::Allied,
        });
        let mut figures: Vec<Figure> = tokens.collect();
        figures.push(Figure {
            who: Who::Party,
            at: party.at,
            icon: Icon::party(view.kit()),
            hp: (party.hp, party.max_hp),
            is_friend: true,
        });
        figures.sort_by_key(|figure| figure.at.y);

        let misted_marks = view
            .marks()
            .filter(|&(at, _)| view.mist(at) != Mist::None)
            .flat_map(|(at, mark)| {
                Icon::of_mark(&mark, view)
                    .into_iter()
                    .map(move |icon| (at, icon))
            });
        let overlays = tools
            .enemy_overlay
            .then(|| enemy_overlay(game, tools.reveal));
        Self {
            place: game.place(),
            scene: Arc::new(Scene::behind_tokens(view, art_set.clone())),
            overlays: Arc::new(overlays.into_iter().collect()),
            figures,
            known: Rect::bounding(known.iter()).unwrap_or(view.size().rect()),
            mist: view.known_mists(),
            misted_marks: misted_marks.collect(),
            ways_out: view.ways_out(),
        }
    }
}

fn enemy_overlay(game: &Game, reveals_all: bool) -> Overlay {
    let mut overlay = Overlay::new("Enemies", game.level().size());
    let plans = game.enemy_plans(reveals_all);
    overlay.tint("what they see", Rgb::hex(0xb03838), plans.watched);
    for walk in plans.walks {
        overlay.trail("where they are going", Rgb::hex(0xff9a3c), walk);
    }
    overlay
}
