//! The rule sets that a preset can switch on. Each owns its state and knows no other.

pub mod crawl;
pub mod garrison;
pub mod horde;

pub mod waves;
