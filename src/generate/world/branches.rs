//! Branching planes of rising level.

use super::graph::GraphBuilder;
use crate::content::{Branches, Hoard};
use crate::error::{Result, fail};
use crate::random::Rng;
use crate::world_map::{Link, LinkKind, PlaceId, PlaceKind};

impl GraphBuilder<'_> {
    /// Adds one plane, then a choice of planes at each step of level, then the summit, which it gives.
    pub(super) fn add_branches(&mut self, branches: &Branches) -> Result<PlaceId> {
        let mut rng = Rng::new(self.seed, "branches");
        let rising = (branches.least_level..branches.most_level).step_by(branches.step as usize);
        let mut tier = Vec::new();
        if let Some(last_listed) = self.graph.ids().last() {
            tier.push(last_listed);
        }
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
                let plane = self.add_place(preset, Some(level))?;
                if self.graph[plane].kind != PlaceKind::Plane {
                    fail!("\"{preset}\" is not a plane");
                }
                next.push(plane);
            }
            self.link_tiers(&tier, &next, branches.locked, &mut rng);
            tier = next;
        }
        Ok(tier[0])
    }

    /// Adds the portals from one tier to the next. Those of one place share a lock, if they have one.
    fn link_tiers(&mut self, tier: &[PlaceId], next: &[PlaceId], lock_chance: f64, rng: &mut Rng) {
        // Each leads to the plane abreast of it and the next one over; a lone plane leads to all.
        let choices = if tier.len() == 1 {
            next.len()
        } else {
            next.len().min(2)
        };
        for (position, &from) in tier.iter().enumerate() {
            let found = if rng.below(2) == 0 {
                Hoard::Trove
            } else {
                Hoard::Guardian
            };
            let mut needs = Vec::new();
            if rng.chance(lock_chance) {
                needs.push(self.hide_key(from, "seal", found));
            }
            for &to in next.iter().cycle().skip(position).take(choices) {
                self.link_both_ways(Link {
                    needs: needs.clone(),
                    ..Link::new(from, Some(to), LinkKind::Portal)
                });
            }
        }
    }
}
