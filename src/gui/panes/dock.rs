//! The strip under the canvas: problems, the gallery, waves, history and the log.

use std::path::{Path, PathBuf};

use egui::{RichText, ScrollArea, Ui};

use super::encounters::EncounterBuilder;
use super::lab::Lab;
use super::map::MapPane;
use super::paint::PaintPane;
use super::problems::ProblemList;
use crate::check::Problem;
use crate::content::{Id, Kind, Library, Plane, Prefab, Preset, Role};
use crate::error::Error;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::source::Source;

/// The parts of the open tab that the dock's pages show.
pub struct OpenTab<'a> {
    pub source: &'a Source,
    /// Its pane, if that is a map's.
    pub map: Option<&'a mut MapPane>,
    /// Its pane, if that is a prefab's.
    pub paint: Option<&'a mut PaintPane>,
    pub lab: &'a mut Lab,
}

/// A page of the dock. Its name is its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Problems,
    Variants,
    Gallery,
    Survey,
    Tune,
    Encounters,
    Waves,
    Timeline,
    Sweep,
    History,
    Log,
}

impl Page {
    const ALL: [Self; 11] = [
        Self::Problems,
        Self::Variants,
        Self::Gallery,
        Self::Survey,
        Self::Tune,
        Self::Encounters,
        Self::Waves,
        Self::Timeline,
        Self::Sweep,
        Self::History,
        Self::Log,
    ];

    /// Whether the page has anything to show for the open tab.
    fn is_offered(self, library: &Library, tab: Option<&OpenTab<'_>>) -> bool {
        let id = tab.and_then(|tab| tab.source.id());
        let map_pane = tab.and_then(|tab| tab.map.as_deref());
        match self {
            Self::Problems | Self::Log => true,
            Self::Variants => {
                let prefab = id.and_then(|id| library.find::<Prefab>(&id.name));
                tab.is_some_and(|tab| tab.paint.is_some())
                    && prefab.is_some_and(|prefab| prefab.role != Role::Sketch)
            }
            Self::Gallery => map_pane.is_some() && id.is_some(),
            Self::Survey | Self::Tune => id.is_some_and(|id| id.kind == Kind::Preset),
            Self::Encounters => id.and_then(|id| plane_of(library, id)).is_some(),
            Self::Waves => map_pane.is_some_and(|pane| pane.has_waves()),
            Self::Timeline => map_pane.is_some_and(|pane| pane.has_timeline()),
            Self::Sweep => map_pane.is_some_and(|pane| pane.siege_case().is_some()),
            Self::History => id.is_some(),
        }
    }
}

/// A line of the log, as the status bar has it.
struct Note {
    text: String,
    /// The file at fault, if the line is an error about one.
    file: Option<PathBuf>,
}

#[derive(Default)]
pub struct Dock {
    /// The page that the designer chose, which the open tab may not offer.
    page: Option<Page>,
    problems: ProblemList,
    log: Vec<String>,
    /// The last line of the log, for as long as it holds.
    note: Option<Note>,
    encounters: EncounterBuilder,
}

impl Dock {
    /// Adds a line to the log.
    pub fn log(&mut self, text: String) {
        self.add_note(Note { text, file: None });
    }

    pub fn log_error(&mut self, error: &Error) {
        self.add_note(Note {
            text: error.to_string(),
            file: error.file().map(Path::to_owned),
        });
    }

    fn add_note(&mut self, note: Note) {
        self.log.push(note.text.clone());
        self.note = Some(note);
    }

    /// Takes an error about a file off the status bar, unless that file is among the broken ones.
    pub fn drop_outdated_error(&mut self, broken: &[Error]) {
        // A project in the working directory names its broken files without the leading `./`.
        let is_broken = |file: &Path| {
            broken
                .iter()
                .filter_map(Error::file)
                .any(|other| file.ends_with(other))
        };
        self.note
            .take_if(|note| note.file.as_deref().is_some_and(|file| !is_broken(file)));
    }

    pub fn show_page(&mut self, page: Page) {
        self.page = Some(page);
    }

    /// Whether the page on show needs more room than a list does.
    pub fn is_tall(&self, open: Option<&Id>) -> bool {
        matches!(self.page, Some(Page::Gallery | Page::Survey | Page::Tune))
            && open.is_some_and(|id| id.kind == Kind::Preset)
    }

    /// What the status bar says when nothing is under the pointer.
    pub fn status_line(&self) -> &str {
        self.note
            .as_ref()
            .map_or("Press F1 for help.", |note| note.text.as_str())
    }

    pub fn problems(&self) -> &[Problem] {
        self.problems.found()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, tab: Option<OpenTab<'_>>) {
        let open = tab.as_ref().and_then(|tab| tab.source.id().cloned());
        self.problems.update(cx, open.as_ref());
        let offered: Vec<Page> = Page::ALL
            .into_iter()
            .filter(|page| page.is_offered(cx.library(), tab.as_ref()))
            .collect();
        // Until the designer chooses, a map with shaped waves shows them.
        let wanted = self.page.unwrap_or(Page::Timeline);
        let page = if offered.contains(&wanted) {
            wanted
        } else {
            Page::Problems
        };
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| self.page_titles(ui, &offered, page));

        let list = ScrollArea::vertical()
            .id_salt(page as u8)
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        match page {
            Page::Problems => {
                list.show(ui, |ui| self.problems.show(ui, cx, open.as_ref()));
            }
            Page::Variants => {
                if let (Some(pane), Some(id)) = (tab.and_then(|tab| tab.paint), &open) {
                    pane.variants(ui, cx, id, self.problems.found());
                }
            }
            Page::Encounters => {
                if let Some(id) = &open
                    && let Some(plane) = plane_of(cx.library(), id)
                {
                    list.show(ui, |ui| self.encounters.show(ui, cx, plane));
                }
            }
            Page::History => {
                if let Some(id) = &open {
                    list.stick_to_bottom(true)
                        .show(ui, |ui| history(ui, cx, id));
                }
            }
            Page::Log => {
                list.stick_to_bottom(true).show(ui, |ui| {
                    for line in &self.log {
                        ui.label(line);
                    }
                });
            }
            Page::Gallery
            | Page::Survey
            | Page::Tune
            | Page::Waves
            | Page::Timeline
            | Page::Sweep => {
                if let Some(tab) = tab {
                    show_tab_page(ui, cx, page, tab);
                }
            }
        }
    }

    fn page_titles(&mut self, ui: &mut Ui, offered: &[Page], current: Page) {
        for &page in offered {
            let title = if page == Page::Problems {
                self.problems.title(ui)
            } else {
                RichText::new(format!("{page:?}"))
            };
            if ui.selectable_label(page == current, title).clicked() {
                self.page = Some(page);
            }
        }
        if current == Page::Problems {
            ui.separator();
            ui.checkbox(&mut self.problems.whole_project, "Whole project");
        }
    }
}

/// Shows a page whose state the tab keeps.
fn show_tab_page(ui: &mut Ui, cx: &mut PaneContext<'_>, page: Page, tab: OpenTab<'_>) {
    match (page, tab.map, tab.source.id()) {
        (Page::Survey, _, Some(id)) => tab.lab.survey(ui, cx, id),
        (Page::Tune, _, Some(id)) => tab.lab.tune(ui, cx, id),
        (Page::Gallery, Some(pane), _) => pane.gallery(ui, cx, tab.source),
        (Page::Waves, Some(pane), _) => pane.waves(ui),
        (Page::Timeline, Some(pane), _) => pane.timeline(ui),
        (Page::Sweep, Some(pane), _) => {
            if let Some(case) = pane.siege_case() {
                pane.siege.sweep(ui, cx, &case);
            }
        }
        _ => {}
    }
}

/// The asset's plane, if it is a preset that has one.
fn plane_of<'a>(library: &'a Library, id: &Id) -> Option<&'a Plane> {
    if id.kind != Kind::Preset {
        return None;
    }
    library.find::<Preset>(&id.name)?.plane.as_ref()
}

/// An asset's undo steps. A click goes back or forward to one.
fn history(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
    let Some(history) = cx.workspace.history(id) else {
        ui.weak("No edits yet.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        for (step, label) in history.labels().enumerate() {
            let mut text = RichText::new(format!("{step}. {label}"));
            if step > history.cursor() {
                text = text.weak();
            }
            if ui
                .selectable_label(step == history.cursor(), text)
                .clicked()
            {
                cx.queue(Intent::Seek(id.clone(), step));
            }
        }
    });
}
