//! The background work behind a world's pane: its graph, its proof, its maps and their thumbnails.

use std::sync::Arc;

use egui::{Context, TextureHandle};

use crate::draw::{Diagram, MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::canvas::CRISP;
use crate::gui::source::Source;
use crate::gui::thumbnails::miniature;
use crate::progress::Progress;
use crate::world_map::{Flaw, Graph, WorldMap};

/// A world as the pane shows it, sound or not.
pub struct WorldPreview {
    pub graph: Graph,
    pub flaws: Vec<Flaw>,
    /// The ways in which a party can lose a world that has no flaw.
    pub pitfalls: Vec<Flaw>,
    pub diagram: Diagram,
    /// The maps, or why one of them could not be made.
    pub world_map: Result<Arc<WorldMap>>,
    /// One for each place, or none if there are no maps.
    pub thumbnails: Vec<TextureHandle>,
}

impl WorldPreview {
    pub fn of(
        source: &Source,
        blueprint: &Blueprint,
        seed: u64,
        ctx: &Context,
        progress: &Progress,
    ) -> Result<Self> {
        let (graph, world_map) = match source {
            Source::World(_, world_map) => (world_map.graph.clone(), Ok(world_map.clone())),
            _ => {
                let graph = blueprint.graph(seed)?;
                let world_map = blueprint.world_map_of(graph.clone(), seed, progress);
                (graph, world_map.map(Arc::new))
            }
        };
        let mut thumbnails = Vec::new();
        if let Ok(world_map) = &world_map {
            for level in &world_map.maps {
                let scene = Scene::of_level(level, &blueprint.library, MapStyle::Tiles);
                thumbnails.push(ctx.load_texture("place", miniature(&scene), CRISP));
            }
        }
        let (party, library) = (&blueprint.preset.party, &blueprint.library);
        let flaws = match &world_map {
            Ok(world_map) => world_map.flaws(party, library),
            Err(_) => graph.flaws(),
        };
        let pitfalls = match &world_map {
            Ok(world_map) if flaws.is_empty() => world_map.pitfalls(party, library),
            _ => Vec::new(),
        };
        Ok(Self {
            flaws,
            pitfalls,
            diagram: Diagram::of(&graph),
            graph,
            world_map,
            thumbnails,
        })
    }
}
