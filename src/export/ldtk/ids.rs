//! LDtk's two kinds of id. Neither comes from a counter, so none moves when the project gains an asset.

use std::collections::BTreeSet;

use crate::export::engine::EngineMap;
use crate::export::model::ExportMap;
use crate::random::Rng;

/// The numbers of definitions.
#[derive(Default)]
pub struct Uids(BTreeSet<usize>);

impl Uids {
    /// Those of version 1 lie below this.
    const FIRST: usize = 1000;

    /// One that depends on nothing but the key.
    pub fn of(&mut self, key: &str) -> usize {
        let mut uid = Self::FIRST + Rng::new(0, key).below(1_000_000_000);
        while !self.0.insert(uid) {
            uid += 1;
        }
        uid
    }

    pub fn next(&self) -> usize {
        self.0.last().unwrap_or(&Self::FIRST) + 1
    }
}

/// The ids of what one level holds. The project takes its own from its first level.
pub struct Iids {
    pub objects: Vec<String>,
    pub objects_layer: String,
    pub terrain_layer: String,
    pub level: String,
    pub project: String,
    pub world: String,
    pub things_layer: String,
    pub things: Vec<String>,
}

impl Iids {
    pub fn new(map: &ExportMap<'_>, engine: &EngineMap) -> Self {
        let mut rng = Rng::new(map.level.seed, &engine.name);
        // The order in which they are drawn is released.
        Self {
            objects: map.objects.iter().map(|_| uuid(&mut rng)).collect(),
            objects_layer: uuid(&mut rng),
            terrain_layer: uuid(&mut rng),
            level: uuid(&mut rng),
            project: uuid(&mut rng),
            world: uuid(&mut rng),
            things_layer: uuid(&mut rng),
            things: engine.things.iter().map(|_| uuid(&mut rng)).collect(),
        }
    }
}

/// A version 4 UUID from a seeded stream, so that the same map gives the same file.
pub fn uuid(rng: &mut Rng) -> String {
    let digits = format!("{:016x}{:016x}", rng.bits(), rng.bits());
    format!(
        "{}-{}-4{}-8{}-{}",
        &digits[..8],
        &digits[8..12],
        &digits[13..16],
        &digits[17..20],
        &digits[20..]
    )
}
