//! A second map beside the pane's own, of the same seed.

use egui::{Align2, Frame, Panel, Ui, vec2};

use super::preview::{Preview, Request};
use super::view::show_preview;
use crate::content::{Id, Kind, Library};
use crate::gui::canvas::Canvas;
use crate::gui::context::PaneContext;
use crate::gui::jobs::Job;
use crate::gui::picker::{Item, picker};
use crate::gui::source::Source;
use crate::gui::theme;

/// What a preset is shown beside.
#[derive(Clone, Debug, PartialEq)]
enum CompareWith {
    /// Itself as it is saved, before any edits.
    Saved,
    Preset(String),
}

pub struct Comparison {
    with: CompareWith,
    canvas: Canvas,
    preview: Job<Request, Preview>,
}

impl Comparison {
    /// Takes the right half of the pane.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        source: &Source,
        request: &Request,
    ) {
        let (library, source, title) = match &self.with {
            CompareWith::Saved => (&cx.workspace.project().library, source.clone(), "as saved"),
            CompareWith::Preset(name) => {
                let other = Source::Asset(Id::new(Kind::Preset, name));
                (cx.library(), other, name.as_str())
            }
        };
        self.preview.request(cx.jobs, request.clone(), || {
            request.work(source, library.clone())
        });
        Panel::right("rival")
            .exact_size(ui.available_width() / 2.0)
            .frame(Frame::NONE)
            .show(ui, |ui| {
                let frame =
                    show_preview(ui, cx, "Comparison canvas", &mut self.canvas, &self.preview);
                if let Some(frame) = frame {
                    let corner = frame.response.rect.left_top() + vec2(8.0, 6.0);
                    frame.caption(corner, Align2::LEFT_TOP, title, 13.0, theme::POINTER);
                }
            });
    }
}

/// The menu that starts, changes or ends a comparison.
pub fn menu(ui: &mut Ui, library: &Library, comparison: &mut Option<Comparison>) {
    let names: Vec<&str> = library.names(Kind::Preset).collect();
    let items = || {
        let others = ["With nothing", "With the saved preset"].map(|name| Item::plain(name, ""));
        others
            .into_iter()
            .chain(
                names
                    .iter()
                    .map(|name| Item::asset(library, Kind::Preset, name)),
            )
            .collect()
    };
    let with = match picker(ui, "Compare", &Item::plain("Compare", ""), 84.0, items) {
        None => return,
        Some(0) => None,
        Some(1) => Some(CompareWith::Saved),
        Some(index) => Some(CompareWith::Preset(names[index - 2].to_owned())),
    };
    *comparison = with.map(|with| Comparison {
        with,
        canvas: Canvas::default(),
        preview: Job::default(),
    });
}
