//! What a designer authors: tiles, creatures, tables, rules, prefabs and presets.
//!
//! `id` names assets and `field` declares parameters. The files of records build on those two,
//! [`Asset`] on the records, and [`Library`] on `Asset`.

mod asset;
mod colour;
mod creature;
mod custom;
mod decoration;
mod denizens;
mod dungeon;
mod feature;
pub mod field;
mod gimmick;
mod id;
mod import;
#[cfg(feature = "gui")]
mod join_layouts;
mod joins;
mod kept;
mod layer;
mod lazy;
mod library;
#[cfg(feature = "authoring")]
mod metric;
mod owners;
mod palette;
pub mod passes;
mod picture_sheet;
mod plane;
mod pool;
mod prefab;
mod preset;
mod references;
mod rule_book;
mod rule_sets;
mod script;
mod shape_metric;
mod sheet;
mod siege;
mod sprite;
mod terrain;
mod tiling;
mod waves;
mod world;

pub use asset::{Asset, Stored};
pub use colour::Rgb;
pub use creature::*;
pub use custom::*;
pub use decoration::*;
pub use dungeon::*;
pub use feature::*;
pub use gimmick::*;
pub use id::{HasKind, Id, Kind, Ref};
#[cfg(feature = "authoring")]
pub use id::{check_name, is_reserved_name};
pub use import::*;
#[cfg(feature = "gui")]
pub use join_layouts::JoinLayout;
pub use joins::*;
pub use kept::{Kept, Pin};
pub use layer::{DECORATION_LAYERS, Layer, LayerId, Layers, script_letters};
pub use lazy::LazyAsset;
pub use library::Library;
#[cfg(feature = "authoring")]
pub use metric::*;
pub use palette::*;
pub use picture_sheet::PictureSheet;
pub use plane::*;
pub use pool::{Member, Pool};
pub use prefab::*;
pub use preset::*;
pub use references::References;
pub use rule_book::*;
pub use rule_sets::*;
pub use script::*;
pub use shape_metric::ShapeMetric;
pub use sheet::*;
pub use siege::*;
pub use sprite::*;
pub use terrain::*;
pub use tiling::*;
pub use waves::*;
pub use world::*;
