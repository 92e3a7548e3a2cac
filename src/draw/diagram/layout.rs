//! Gives each place of a world a column and a row.

use std::collections::{BTreeSet, VecDeque};

use crate::grid::Pos;
use crate::world_map::{Graph, LinkKind, PlaceId};

/// The most cards that one step from the start stacks up before it takes another column.
const TALLEST_COLUMN: usize = 5;
const FEWEST_COLUMNS: usize = 4;

/// The column and row of each place: a column for each step from the start, wrapped into bands like
/// lines of text.
pub fn grid_positions(graph: &Graph) -> Vec<Pos> {
    let steps = places_by_step(graph);
    let columns: Vec<&[PlaceId]> = steps
        .iter()
        .flat_map(|places| places.chunks(TALLEST_COLUMN))
        .collect();
    let height = |width: usize| columns.chunks(width).map(band_height).sum::<usize>();
    // The narrowest layout that is at least 4 wide for 3 high.
    let width = (FEWEST_COLUMNS..)
        .find(|&width| 4 * height(width) <= 3 * width)
        .unwrap_or(FEWEST_COLUMNS);

    let mut positions = vec![Pos::default(); graph.places.len()];
    let mut top = 0;
    for band in columns.chunks(width) {
        for (x, column) in band.iter().enumerate() {
            for (y, place) in column.iter().enumerate() {
                positions[place.0] = Pos::new(x as i32, (top + y) as i32);
            }
        }
        top += band_height(band);
    }
    positions
}

fn band_height(columns: &[&[PlaceId]]) -> usize {
    columns.iter().map(|column| column.len()).max().unwrap_or(0)
}

/// The places, grouped by how many links lie between them and the start.
fn places_by_step(graph: &Graph) -> Vec<Vec<PlaceId>> {
    let mut visited = BTreeSet::new();
    let mut steps: Vec<Vec<PlaceId>> = Vec::new();
    // Places that nothing leads to, and the tower, follow the rest.
    for root in graph.ids() {
        let mut waiting = VecDeque::from([(root, steps.len())]);
        while let Some((place, step)) = waiting.pop_front() {
            if !visited.insert(place) {
                continue;
            }
            if step == steps.len() {
                steps.push(Vec::new());
            }
            steps[step].push(place);
            for (_, link) in graph.links_from(place) {
                if link.kind != LinkKind::Tower
                    && let Some(to) = link.to
                {
                    waiting.push_back((to, step + 1));
                }
            }
        }
    }
    steps
}
