//! What a designer authors: tiles, creatures, tables, rules, prefabs and presets.
//!
//! `id` names assets and `field` declares parameters. The files of records build on those two,
//! [`Asset`] on the records, and [`Library`] on `Asset`.

mod art;
mod asset;
mod colour;
mod creature;
mod denizens;
mod feature;
pub mod field;
mod id;
mod import;
mod layer;
mod library;
#[cfg(feature = "authoring")]
mod metric;
pub mod passes;
mod plane;
mod pool;
mod prefab;
mod preset;
mod references;
mod rule_book;
mod rule_sets;
mod script;
mod shape_metric;
mod siege;
mod terrain;
mod waves;
mod world;

pub use art::*;
pub use asset::{Asset, Stored};
pub use colour::Rgb;
pub use creature::*;
pub use feature::*;
#[cfg(feature = "gui")]
pub use id::check_name;
#[cfg(feature = "authoring")]
pub use id::is_reserved_name;
pub use id::{HasKind, Id, Kind, Ref};
pub use import::*;
pub use layer::{Layer, LayerId, Layers};
pub use library::Library;
#[cfg(feature = "authoring")]
pub use metric::*;
pub use plane::*;
#[cfg(feature = "authoring")]
pub use pool::Member;
pub use pool::Pool;
pub use prefab::*;
pub use preset::*;
pub use references::References;
pub use rule_book::*;
pub use rule_sets::*;
pub use script::*;
pub use shape_metric::ShapeMetric;
pub use siege::*;
pub use terrain::*;
pub use waves::*;
pub use world::*;
