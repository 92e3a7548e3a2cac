//! The sizes past which input is refused.

/// The longest side of a map, in cells.
pub const MAP_SIDE: i32 = 4096;
/// The longest side of a prefab, in cells.
pub const PREFAB_SIDE: i32 = 1024;
/// The largest file that is read.
pub const FILE_BYTES: u64 = 256 << 20;
/// The longest side of an exported picture, in pixels.
pub const PICTURE_SIDE: u64 = 65_536;

/// The most places in a world, those that it rolls included.
pub const PLACES: usize = 200;

/// How many slots may lie one within another.
pub const SLOT_DEPTH: usize = 4;

/// The most rooms in a dungeon.
pub const DUNGEON_ROOMS: usize = 500;

/// The most different windows that a `Sample` pass learns.
pub const SAMPLE_PATTERNS: usize = 4096;
