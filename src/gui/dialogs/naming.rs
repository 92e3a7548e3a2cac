//! The dialog that asks for a name: to make, copy or rename something.

use egui::Ui;

use super::{Verdict, buttons, first_field};
use crate::content::{Id, Kind, Library};
use crate::edit::{Clip, NewAsset, Workspace, with_free_glyph};
use crate::gui::context::Intent;
use crate::gui::theme;

pub enum Naming {
    New(NewAsset),
    Duplicate(Id),
    SaveAs(Id),
    Rename(Id),
    Stamp(Box<Clip>),
}

impl Naming {
    fn suggestion(&self, workspace: &Workspace) -> Id {
        let (kind, stem) = match self {
            Self::New(template) => (
                template.kind(),
                format!("new-{}", template.noun().replace(' ', "-")),
            ),
            Self::Duplicate(id) | Self::SaveAs(id) => (id.kind, id.name.clone()),
            Self::Rename(id) => return id.clone(),
            Self::Stamp(_) => (Kind::Prefab, "stamp".to_owned()),
        };
        Id::new(kind, workspace.free_name(kind, &stem))
    }
}

pub struct NameDialog {
    naming: Naming,
    id: Id,
    fresh: bool,
}

impl NameDialog {
    pub(super) fn new(naming: Naming, workspace: &Workspace) -> Self {
        Self {
            id: naming.suggestion(workspace),
            naming,
            fresh: true,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> Verdict {
        let (title, verb) = match &self.naming {
            Naming::New(_) => ("Make something new".to_owned(), "Create"),
            Naming::Duplicate(id) => (format!("Duplicate {}", id.name), "Duplicate"),
            Naming::SaveAs(id) => (format!("Save {} as", id.name), "Save under this name"),
            Naming::Rename(id) => (format!("Rename {}", id.name), "Rename"),
            Naming::Stamp(_) => ("Keep as a stamp".to_owned(), "Keep"),
        };
        ui.heading(title);
        if let Naming::New(before) = self.naming {
            let mut chosen = before;
            ui.horizontal_wrapped(|ui| {
                NewAsset::all().for_each(|template| {
                    _ = ui.selectable_value(&mut chosen, template, template.noun())
                })
            });
            if chosen != before {
                let typed = Some(self.id.name.clone())
                    .filter(|_| self.id != self.naming.suggestion(workspace));
                *self = Self::new(Naming::New(chosen), workspace);
                self.id.name = typed.unwrap_or(self.id.name.clone());
            }
        }
        ui.add_space(4.0);
        first_field(ui, "Name", &mut self.id.name, &mut self.fresh);
        let is_unchanged = matches!(&self.naming, Naming::Rename(id) if *id == self.id);
        let fault = workspace.check_new_name(&self.id).err();
        match &fault {
            _ if is_unchanged => ui.weak("Everything that names it will follow."),
            Some(fault) => ui.colored_label(theme::colours(ui).error, fault.to_string()),
            None => ui.weak(format!("Its file is {}.ron.", self.id.name)),
        };
        buttons(ui, verb, fault.is_none(), None)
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
            Naming::Rename(id) => Intent::Rename(id, name),
        })
    }
}
