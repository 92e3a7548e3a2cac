//! The dialog that asks for a name: to make, copy or rename something.

use egui::{Button, Ui};

use super::controls::{ButtonRow, Reply, first_field};
use crate::content::{Id, Kind, Library};
use crate::edit::{NewAsset, Rename, Workspace, with_free_glyph};
use crate::gui::intent::{Intent, Naming};
use crate::gui::theme;
use crate::gui::widgets::section;

pub struct NameDialog {
    naming: Naming,
    /// The kind of the asset, and the name typed so far.
    id: Id,
    needs_focus: bool,
}

impl NameDialog {
    pub(super) fn new(naming: Naming, workspace: &Workspace) -> Self {
        Self {
            id: suggested_id(&naming, workspace),
            naming,
            needs_focus: true,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> Reply {
        let (title, verb) = match &self.naming {
            Naming::New(_) => ("Make something new".to_owned(), "Create"),
            Naming::Duplicate(id) => (format!("Duplicate {}", id.name), "Duplicate"),
            Naming::SaveAs(id) => (format!("Save {} as", id.name), "Save under this name"),
            Naming::Rename(id) => (format!("Rename {}", id.name), "Rename"),
            Naming::Stamp(_) => ("Keep as a stamp".to_owned(), "Keep"),
        };
        ui.heading(title);
        if let Naming::New(template) = self.naming {
            self.choose_template(ui, template, workspace);
        }
        ui.add_space(4.0);
        first_field(ui, "Name", &mut self.id.name, &mut self.needs_focus);
        let is_unchanged = matches!(&self.naming, Naming::Rename(id) if *id == self.id);
        let fault = match &self.naming {
            Naming::Rename(id) => {
                let rename = Rename::Name(id.clone(), self.id.name.clone());
                workspace.check_rename(&rename).err()
            }
            _ => workspace.check_new_name(&self.id).err(),
        };
        if is_unchanged {
            ui.weak("Everything that names it will follow.");
        } else if let Some(fault) = &fault {
            ui.colored_label(theme::colours(ui).error, fault.to_string());
        } else {
            ui.weak(format!("Its file is {}.ron.", self.id.name));
        }
        if matches!(&self.naming, Naming::Rename(id) if id.kind == Kind::Preset) {
            ui.weak("Listed places keep their names and maps. Wherever it is a branching or onward plane, a plane's dungeon or the tower, its map is rolled anew.");
        }
        ButtonRow::new(verb).can_accept(fault.is_none()).show(ui)
    }

    /// The rows of what can be made. A name that was typed outlasts a change of mind.
    fn choose_template(&mut self, ui: &mut Ui, current: NewAsset, workspace: &Workspace) {
        let mut clicked = None;
        let mut groups: Vec<&str> = Vec::new();
        for group in NewAsset::all().map(NewAsset::group) {
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        for group in groups {
            section(ui, group);
            ui.horizontal_wrapped(|ui| {
                for template in NewAsset::all().filter(|template| template.group() == group) {
                    let lacking = template.lacks(workspace.library());
                    let button = ui.add_enabled(
                        lacking.is_none(),
                        Button::selectable(current == template, template.noun()),
                    );
                    if button.clicked() {
                        clicked = Some(template);
                    }
                    if let Some(kind) = lacking {
                        button.on_disabled_hover_text(format!("It needs a {} first.", kind.noun()));
                    }
                }
            });
        }
        let Some(chosen) = clicked else { return };
        // This also hands the keyboard back to the name, which the click took it from.
        let mut changed = Self::new(Naming::New(chosen), workspace);
        let was_typed = self.id != suggested_id(&self.naming, workspace);
        if was_typed {
            changed.id.name = self.id.name.clone();
        }
        *self = changed;
    }

    pub(super) fn answer(self, library: &Library) -> Option<Intent> {
        let name = self.id.name;
        Some(match self.naming {
            Naming::New(template) => Intent::Create {
                name,
                asset: template.make(library),
                save: false,
            },
            Naming::Duplicate(id) => Intent::Create {
                name,
                asset: with_free_glyph(library.asset(&id).ok()?.clone(), library),
                save: false,
            },
            Naming::Stamp(clip) => Intent::Create {
                name,
                asset: clip.prefab().clone().into(),
                save: true,
            },
            Naming::SaveAs(id) => Intent::SaveAs(id, name),
            Naming::Rename(id) => Intent::Rename(Rename::Name(id, name)),
        })
    }
}

/// The name that the dialog opens with.
fn suggested_id(naming: &Naming, workspace: &Workspace) -> Id {
    let (kind, stem) = match naming {
        Naming::New(template) => {
            let noun = template.noun().replace(' ', "-");
            (template.kind(), format!("new-{noun}"))
        }
        Naming::Duplicate(id) | Naming::SaveAs(id) => (id.kind, id.name.clone()),
        Naming::Rename(id) => return id.clone(),
        Naming::Stamp(_) => (Kind::Prefab, "stamp".to_owned()),
    };
    Id::new(kind, workspace.free_name(kind, &stem))
}
