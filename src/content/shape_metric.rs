//! The metrics that describe a map's terrain, which a region can be constrained by.

use super::field::choice;

choice! {
    /// A measure of a map's terrain.
    #[derive(Copy, Eq)]
    pub enum ShapeMetric {
        /// Walkable cells over all cells.
        Openness = "Openness",
        /// The steps from the start to the nearest exit.
        PathLength = "Path length",
        /// The obstacles of four cells or more that can be walked all the way round.
        Loops = "Loops",
        /// The cells with only one open side.
        DeadEnds = "Dead ends",
        /// The mean side of the largest open square over each walkable cell, counted up to eight.
        CorridorWidth = "Corridor width",
        /// The cells whose loss would cut off ten or more others.
        ChokePoints = "Choke points",
    }
}

#[cfg(feature = "gui")]
impl ShapeMetric {
    pub const ALL: [Self; 6] = [
        Self::Openness,
        Self::PathLength,
        Self::Loops,
        Self::DeadEnds,
        Self::CorridorWidth,
        Self::ChokePoints,
    ];
}
