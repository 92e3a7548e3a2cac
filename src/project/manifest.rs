//! The file that says how much of the starter a project has.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files;
use crate::content::Id;
use crate::content::field::Version;
use crate::error::Result;
use crate::formats::ron;

/// Its name, in the project's folder. A project with none inherits everything and hides nothing.
pub const MANIFEST: &str = "undercroft.ron";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Project", default, deny_unknown_fields)]
pub struct Manifest {
    version: Version,
    /// It inherits none of the starter's assets.
    pub blank: bool,
    /// What is left out of the project, even if it has a file.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub hidden: BTreeSet<Id>,
}

impl Manifest {
    pub fn blank() -> Self {
        Self {
            blank: true,
            ..Self::default()
        }
    }

    pub fn read(root: &Path) -> Result<Self> {
        let file = root.join(MANIFEST);
        if !file.exists() {
            return Ok(Self::default());
        }
        ron::read_plain(&files::read_text(&file)?).map_err(|error| error.in_file(file))
    }
}
