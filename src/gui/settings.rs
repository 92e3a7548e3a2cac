//! What the editor remembers from one start to the next.

use std::collections::BTreeSet;
use std::path::PathBuf;

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::field::{Version, choice};
use crate::draw::MapStyle;
use crate::error::Result;
use crate::formats::{ron, text};
use crate::project::files;

choice! {
    /// How fast turns are acted out.
    #[derive(Copy, Eq)]
    pub enum Pace {
        /// Long enough to follow each blow.
        Normal = "Normal",
        /// Two fifths of the usual speed.
        Slow = "Slow",
        /// Twice the usual speed.
        Fast = "Fast",
        /// Nothing moves, and only the marks of the last action show.
        Off = "Off",
    }
}

impl Pace {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Off];

    /// With none, nothing is acted out.
    pub fn factor(self) -> Option<f32> {
        match self {
            Self::Slow => Some(0.4),
            Self::Normal => Some(1.0),
            Self::Fast => Some(2.0),
            Self::Off => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: Version,
    pub project: Option<PathBuf>,
    /// The projects that were open lately, the latest first.
    pub recent: Vec<PathBuf>,
    /// The files outside a project that the user has exported to. A preset that names another has to ask first.
    pub exported_to: BTreeSet<PathBuf>,
    pub tabs: Vec<SavedTab>,
    pub active_tab: usize,
    /// The light theme, and not the dark.
    pub light: bool,
    pub style: MapStyle,
    pub grid: bool,
    pub pace: Pace,
    /// A run takes the whole window, and does not sit beside its document.
    pub run_fills_window: bool,
    pub shows_log: bool,
    /// The window's width and height.
    pub window: [f32; 2],
    pub browser_width: f32,
    pub inspector_width: f32,
    pub dock_height: f32,
    /// The folder of the recovery copies. With none, no copy is kept.
    #[serde(skip)]
    pub recovery: Option<PathBuf>,
    /// The folder of the surveys that are kept as baselines, likewise.
    #[serde(skip)]
    pub baselines: Option<PathBuf>,
    /// Where these are saved. With none they are not.
    #[serde(skip)]
    file: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedTab {
    pub id: Id,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            project: None,
            recent: Vec::new(),
            exported_to: BTreeSet::new(),
            tabs: Vec::new(),
            active_tab: 0,
            light: false,
            style: MapStyle::Tiles,
            grid: false,
            pace: Pace::Normal,
            run_fills_window: false,
            shows_log: true,
            window: [1280.0, 720.0],
            browser_width: 190.0,
            inspector_width: 350.0,
            dock_height: 132.0,
            file: None,
            recovery: None,
            baselines: None,
        }
    }
}

impl Settings {
    pub fn load() -> Self {
        let Some(folders) = ProjectDirs::from("", "", "undercroft") else {
            return Self::default();
        };
        Self {
            recovery: Some(folders.data_local_dir().join("recovery")),
            baselines: Some(folders.data_local_dir().join("baselines")),
            ..Self::load_from(folders.config_dir().join("editor.ron"))
        }
    }

    /// A file that cannot be read, such as a newer release's, is left as it is and never saved over.
    pub fn load_from(file: PathBuf) -> Self {
        match files::read(&file).and_then(|bytes| ron::read_plain::<Self>(&text::decode(&bytes)?)) {
            Ok(settings) => Self {
                file: Some(file),
                window: settings.window.map(usable_window_side),
                ..settings
            },
            Err(_) => Self {
                file: (!file.exists()).then_some(file),
                ..Self::default()
            },
        }
    }

    /// Notes the project that is open. The starter has no folder.
    pub fn set_project(&mut self, folder: Option<PathBuf>) {
        const REMEMBERED: usize = 8;
        if let Some(folder) = &folder {
            self.recent.retain(|other| other != folder);
            self.recent.insert(0, folder.clone());
            self.recent.truncate(REMEMBERED);
        }
        self.project = folder;
    }

    pub fn save(&self) -> Result<()> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        files::make_room_for(file)?;
        files::write_bytes(file, ron::write_plain(self)?.as_bytes())
    }
}

/// Keeps a damaged file from asking for a window of an absurd size.
fn usable_window_side(side: f32) -> f32 {
    if side.is_nan() {
        800.0
    } else {
        side.clamp(400.0, 8000.0)
    }
}
