//! What a designer authors: tiles, creatures, tables, rules, prefabs and presets.

mod art;
mod colour;
mod creature;
mod feature;
pub mod field;
mod layer;
mod library;
pub mod passes;
mod pool;
mod prefab;
mod preset;
mod references;
mod rule_sets;
mod script;
mod siege;
mod terrain;
mod thing;
mod waves;

pub use art::*;
pub use colour::Rgb;
pub use creature::*;
pub use feature::*;
pub use layer::{Layer, LayerId, Layers};
pub use library::Library;
pub use pool::{Member, Pool};
pub use prefab::*;
pub use preset::*;
pub use references::References;
pub use rule_sets::*;
pub use script::*;
pub use siege::*;
pub use terrain::*;
pub use thing::{Id, Kind, Ref, Stored, Thing, check_name};
pub use waves::*;
