//! Assets that are parsed only when they are first needed.

use std::sync::OnceLock;

use super::{Asset, Kind};

/// The text of a built-in asset, which is known to be sound.
#[derive(Debug)]
pub struct LazyAsset {
    pub kind: Kind,
    text: &'static str,
    parse: fn(&str) -> Asset,
    asset: OnceLock<Asset>,
}

impl LazyAsset {
    pub fn new(kind: Kind, text: &'static str, parse: fn(&str) -> Asset) -> Self {
        Self {
            kind,
            text,
            parse,
            asset: OnceLock::new(),
        }
    }

    fn asset(&self) -> &Asset {
        self.asset.get_or_init(|| (self.parse)(self.text))
    }
}

/// An asset as a library holds it.
#[derive(Clone, Debug)]
pub(super) enum Held {
    Parsed(Asset),
    Lazy(&'static LazyAsset),
}

impl Held {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Parsed(asset) => asset.kind(),
            Self::Lazy(lazy) => lazy.kind,
        }
    }

    pub fn asset(&self) -> &Asset {
        match self {
            Self::Parsed(asset) => asset,
            Self::Lazy(lazy) => lazy.asset(),
        }
    }

    /// False only if a word is certainly nowhere in the asset, which can be told without parsing it.
    pub fn may_mention(&self, word: &str) -> bool {
        match self {
            Self::Lazy(lazy) if lazy.asset.get().is_none() => lazy.text.contains(word),
            _ => true,
        }
    }
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Lazy(ours), Self::Lazy(theirs)) if std::ptr::eq(*ours, *theirs))
            || self.asset() == other.asset()
    }
}
