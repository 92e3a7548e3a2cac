//! The changes that other files have to follow: of a name, a glyph or a field.

use std::path::PathBuf;

use crate::content::{Id, Kind};
use crate::edit::{FieldChange, Ink, Rename};
use crate::error::Result;
use crate::gui::app::App;
use crate::gui::dialogs::{Dialog, Question};
use crate::gui::intent::Intent;

impl App {
    /// Asks first if files would lose comments, or if what looks like an edit of one field would write files.
    pub(in crate::gui) fn rename(&mut self, rename: Rename) -> Result<()> {
        self.workspace.check_rename(&rename)?;
        if self.is_read_only(rename.old_id()) {
            self.offer_project(Intent::Rename(rename));
            return Ok(());
        }
        let mut commented = self.workspace.rewritten_by(&rename);
        let writes_files = !commented.is_empty();
        commented.retain(|id| self.workspace.project().would_lose_comments(id));
        let mut prefabs = self.workspace.users_of(rename.old_id());
        prefabs.retain(|id| id.kind == Kind::Prefab);
        let must_ask = match rename {
            Rename::Name(..) | Rename::Field(_) => !commented.is_empty(),
            Rename::Glyph(..) => writes_files || !prefabs.is_empty(),
        };
        if !must_ask {
            return self.rename_now(&rename);
        }
        self.dialog = Some(Dialog::Question(Question::Rename {
            rename,
            prefabs,
            commented,
        }));
        Ok(())
    }

    /// A change that no other asset has to follow is an edit like any other.
    pub(in crate::gui) fn change_field(&mut self, change: Box<FieldChange>) -> Result<()> {
        let library = self.workspace.library();
        change.check(library)?;
        if change.reaches_others(library)
            || change.reaches_others(&self.workspace.project().library)
        {
            return self.rename(Rename::Field(change));
        }
        let mut asset = library.asset(&change.owner)?.clone();
        change.apply(&change.owner, &mut asset, library);
        self.commit(&change.owner, "Fields", asset);
        Ok(())
    }

    pub(in crate::gui) fn rename_now(&mut self, rename: &Rename) -> Result<()> {
        let old_glyph = self.glyph_of(rename.old_id());
        let copies = self.workspace.rename(rename)?;
        self.follow_rename(rename, old_glyph, &copies);
        Ok(())
    }

    /// Whether the latest change was a rename, which Undo then takes back.
    pub(in crate::gui) fn has_just_renamed(&self) -> bool {
        self.workspace
            .last_rename()
            .is_some_and(|(_, is_latest)| is_latest)
    }

    pub(in crate::gui) fn undo_rename(&mut self) -> Result<()> {
        let Some((back, _)) = self.workspace.last_rename() else {
            return Ok(());
        };
        let back = back.clone();
        let old_glyph = self.glyph_of(back.old_id());
        let copies = self.workspace.undo_rename()?;
        self.follow_rename(&back, old_glyph, &copies);
        Ok(())
    }

    fn glyph_of(&self, id: &Id) -> Option<char> {
        self.workspace.library().asset(id).ok()?.glyph()
    }

    /// Brings the tabs and the painter's ink into line with a rename, and logs it.
    fn follow_rename(&mut self, rename: &Rename, old_glyph: Option<char>, copies: &[PathBuf]) {
        let mut note = match rename {
            Rename::Name(old, name) => {
                self.redirect_tabs(old, &rename.new_id());
                format!("Renamed {} to {name}.", old.name)
            }
            Rename::Field(change) => {
                format!("Changed a field of {}, and its values.", change.owner.name)
            }
            Rename::Glyph(id, glyph) => {
                match (id.kind, self.painter.ink()) {
                    (Kind::Tile, Ink::Tile(ink)) if Some(ink) == old_glyph => {
                        self.painter.choose(Ink::Tile(*glyph));
                    }
                    (Kind::Machine, Ink::Machine(ink, size)) if Some(ink) == old_glyph => {
                        self.painter.choose(Ink::Machine(*glyph, size));
                    }
                    _ => {}
                }
                format!("The glyph of {} is now {glyph:?}.", id.name)
            }
        };
        for copy in copies {
            note += &format!(" Comments are kept in {}.", copy.display());
        }
        self.dock.log(note);
    }
}
