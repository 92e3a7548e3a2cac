//! What a file of ours holds, by its opening word or its top-level fields.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::map::ResultKind;
use super::{json, ron};
use crate::content::Kind;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Json(ResultKind),
    PlainRon(ResultKind),
    /// With the kind that its fields suggest, for a file that leaves out the word in front.
    Asset(Option<Kind>),
}

/// The top-level fields that tell files apart.
#[derive(Deserialize)]
struct Outline {
    #[serde(default, deserialize_with = "super::as_text::deserialize")]
    kind: Option<ResultKind>,
    terrain: Option<IgnoredAny>,
    map: Option<IgnoredAny>,
}

impl FileKind {
    pub fn of(text: &str) -> Result<Self> {
        if text.trim_start().starts_with('{') {
            // The reader of maps says what is missing from JSON that has no kind.
            return Ok(Self::Json(
                json::read::<Outline>(text)?.kind.unwrap_or(ResultKind::Map),
            ));
        }
        if !ron::is_untagged_record(text) {
            return Ok(Self::Asset(None));
        }
        Ok(match ron::read_plain(text)? {
            Outline {
                kind: Some(kind), ..
            } => Self::PlainRon(kind),
            Outline {
                terrain: Some(_), ..
            } => Self::Asset(Some(Kind::Prefab)),
            Outline { map: Some(_), .. } => Self::Asset(Some(Kind::Preset)),
            Outline { .. } => Self::Asset(None),
        })
    }
}
