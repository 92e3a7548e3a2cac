//! What panes and dialogs ask the app to do, as plain data.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::command::Command;
use crate::check::BadRun;
use crate::content::{Asset, Id, Reading, Ref, Role, Sheet};
use crate::edit::{AbandonedDrafts, Clip, FieldChange, NewAsset, Rename};
use crate::error::Error;
use crate::export::PictureOptions;
use crate::grid::{Pos, Size};
use crate::level::Level;
use crate::survey::Survey;

/// A change that a pane or a dialog wants made.
pub enum Intent {
    Command(Command),
    Show(DialogRequest),
    /// Opens an asset's tab, and goes to a cell of it.
    Open(Id, Option<Pos>),
    /// Opens a map that is no file, under a title.
    OpenMap(String, Arc<Level>),
    SelectTab(usize),
    CloseTab(usize),
    SetSeed(u64),
    /// Makes a new asset and saves it, without opening it.
    Add(String, Asset),
    /// Restores the drafts that a killed editor left, or throws them away.
    Recover {
        orphan: AbandonedDrafts,
        restore: bool,
    },
    /// Chooses between a document and its changed file, and goes on.
    ResolveConflict {
        id: Id,
        keep_ours: bool,
        then: Option<Box<Intent>>,
    },
    /// Saves a document though its file loses comments, and goes on.
    SaveAnyway(Id, Box<Intent>),
    /// Opens or imports files and folders that were dropped on the window.
    OpenOrImport(Vec<PathBuf>),
    /// Imports an LDtk project or, with a mapping and a role, a map with its art.
    ImportWhole(PathBuf, Option<(Vec<Reading>, Role)>),
    /// Opens a survey's run on a seed in the play pane.
    Replay(Box<Survey>, u64),
    /// One gesture's edits under one label make one undo step.
    Edit {
        id: Id,
        label: String,
        asset: Asset,
    },
    /// An edit that is a whole gesture in itself.
    Commit {
        id: Id,
        label: String,
        asset: Asset,
    },
    /// Goes to a step of a document's undo history.
    Seek(Id, usize),
    /// Makes a new asset and opens it.
    Create {
        name: String,
        asset: Asset,
        save: bool,
    },
    SaveAs(Id, String),
    /// Changes an asset's name or glyph, and asks first if there is reason to.
    Rename(Rename),
    /// Does so with no questions asked.
    RenameAnyway(Rename),
    /// Adds, changes or removes a declared field.
    ChangeField(Box<FieldChange>),
    /// Plays back a run that ends in a soft lock.
    Watch(Arc<BadRun>),
    Delete(Id),
    /// Leaves some of the starter's content out of the project.
    Hide(BTreeSet<Id>),
    /// Opens the palette of the project's own art, on a sheet.
    TileWith(Ref<Sheet>),
    Resize {
        id: Id,
        size: Size,
        offset: Pos,
    },
    /// Takes up text from the system's clipboard as a stamp.
    Paste(String),
    /// Saves these documents and, only if that works, does something else.
    SaveThen(Vec<Id>, Option<Box<Intent>>),
    DiscardThen(Vec<Id>, Box<Intent>),
    ChoosePath(Purpose),
    UsePath(Purpose, PathBuf),
    /// Adds a line to the log.
    Note(String),
    /// Shows an error in a dialog.
    Fail(Error),
}

/// Which dialog to open, and about what.
pub enum DialogRequest {
    Name(Naming),
    Delete(Id),
    Hide(Id),
    /// A field of an asset by its name, or with none a new one.
    Field(Id, Option<String>),
}

/// What a name is wanted for.
pub enum Naming {
    New(NewAsset),
    Duplicate(Id),
    SaveAs(Id),
    Rename(Id),
    Stamp(Box<Clip>),
}

/// What a path is wanted for.
pub enum Purpose {
    Open,
    OpenProject,
    NewProject,
    NewBlankProject,
    /// Makes a project of the starter, and then does what had to wait for one.
    AdoptStarter(Box<Intent>),
    Import,
    Export(ExportChoices),
    /// Each preset, and whether it is chosen.
    Pack(Vec<(String, bool)>),
    AddSheet,
    UseSheet,
    ExportSheet,
    SaveRecording,
    /// A saved run of another world, for the tower to jump into.
    JumpToRun,
}

impl Purpose {
    pub fn wants_folder(&self) -> bool {
        matches!(
            self,
            Self::OpenProject | Self::NewProject | Self::NewBlankProject | Self::AdoptStarter(_)
        )
    }

    pub fn writes_file(&self) -> bool {
        matches!(
            self,
            Self::Export(..) | Self::Pack(_) | Self::ExportSheet | Self::SaveRecording
        )
    }
}

/// A remembered export that waits for its turn in the dialog.
pub struct ExportOffer {
    pub preset: Id,
    pub choices: ExportChoices,
    pub path: PathBuf,
}

/// What the export dialog asks for, besides a path.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportChoices {
    pub options: PictureOptions,
    /// How many are exported, from the open one on. Only a preset has any.
    pub seeds: Option<u64>,
    /// The preset is to remember it.
    pub remember: bool,
    pub is_world: bool,
}
