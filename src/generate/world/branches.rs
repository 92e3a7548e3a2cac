//! Branching planes of rising level.

use super::graph::Draughtsman;
use crate::content::{Branches, Hoard};
use crate::error::{Result, fail};
use crate::random::Rng;
use crate::world_map::{Link, LinkKind, PlaceId, PlaceKind};

impl Draughtsman<'_> {
    /// Adds one plane, then a choice of planes at each step of level, then the summit, which it gives.
    pub(super) fn branch(&mut self, branches: &Branches) -> Result<PlaceId> {
        let mut rng = Rng::new(self.seed, "branches");
        let rising = (branches.least_level..branches.most_level).step_by(branches.step as usize);
        let mut tier: Vec<PlaceId> = self.graph.ids().last().into_iter().collect();
        // Planes are dealt from a deck, so that none comes twice before all have come once.
        let mut deck = Vec::new();
        for (step, level) in rising.chain([branches.most_level]).enumerate() {
            let width = if step == 0 || level == branches.most_level {
                1
            } else {
                branches.width
            };
            let mut next = Vec::new();
            for _ in 0..width {
                if deck.is_empty() {
                    deck.extend(&branches.planes);
                    rng.shuffle(&mut deck);
                }
                let Some(preset) = deck.pop() else {
                    fail!("there are no planes to draw from")
                };
                let plane = self.add(preset, Some(level))?;
                if self.graph[plane].kind != PlaceKind::Plane {
                    fail!("\"{preset}\" is not a plane");
                }
                next.push(plane);
            }
            for (position, &from) in tier.iter().enumerate() {
                let found = [Hoard::Trove, Hoard::Guardian][rng.below(2)];
                let needs: Vec<String> = rng
                    .chance(branches.locked)
                    .then(|| self.hide(from, "seal", found))
                    .into_iter()
                    .collect();
                // Each leads to the plane abreast of it and the next one over; a lone plane leads to all.
                let choices = if tier.len() == 1 {
                    next.len()
                } else {
                    next.len().min(2)
                };
                for &to in next.iter().cycle().skip(position).take(choices) {
                    self.join(Link {
                        needs: needs.clone(),
                        ..Link::new(from, Some(to), LinkKind::Portal)
                    });
                }
            }
            tier = next;
        }
        Ok(tier[0])
    }
}
