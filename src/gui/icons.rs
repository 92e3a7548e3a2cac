//! The icon font, and the icon and the cursor of each tool.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, CursorIcon, FontData, FontFamily, FontId, RichText};
pub use lucide_icons::Icon;

use crate::edit::Tool;

const FAMILY: &str = "icons";

/// The font can be used from the next frame on.
pub fn install(ctx: &Context) {
    let family = InsertFontFamily {
        family: FontFamily::Name(FAMILY.into()),
        priority: FontPriority::Highest,
    };
    let data = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES);
    ctx.add_font(FontInsert::new(FAMILY, data, vec![family]));
}

pub fn font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(FAMILY.into()))
}

/// An icon as the text of a button.
pub fn text(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(font(16.0))
}

pub fn of_tool(tool: Tool) -> Icon {
    match tool {
        Tool::Point => Icon::MousePointer2,
        Tool::Brush => Icon::Paintbrush,
        Tool::Erase => Icon::Eraser,
        Tool::Fill => Icon::PaintBucket,
        Tool::Line => Icon::Slash,
        Tool::Rectangle => Icon::Square,
        Tool::Ellipse => Icon::Circle,
        Tool::Scatter => Icon::SprayCan,
        Tool::Replace => Icon::Replace,
        Tool::Select => Icon::SquareDashed,
        Tool::Wand => Icon::Wand,
        Tool::Pick => Icon::Pipette,
    }
}

pub fn cursor_of(tool: Tool) -> CursorIcon {
    match tool {
        Tool::Point => CursorIcon::PointingHand,
        Tool::Select | Tool::Wand => CursorIcon::Cell,
        _ => CursorIcon::Crosshair,
    }
}
