//! Every colour of the window, for the dark theme and the light.

use egui::{Color32, Context, Stroke, Theme, Ui, Visuals, vec2};

use crate::content::{Rgb, WaveShape};
use crate::siege::Power;

/// Marks on a map, which is dark in either theme.
pub const SELECTION: Color32 = Color32::from_rgb(0x6c, 0xd0, 0xff);
pub const POINTER: Color32 = Color32::from_rgb(0xff, 0xf4, 0xd8);
pub const HIGHLIGHT: Color32 = Color32::from_rgb(0xff, 0xc8, 0x4a);
/// The outline of kept cells and pinned rooms.
pub const KEPT: Color32 = Color32::from_rgb(0xe8, 0x9c, 0xff);
pub const FAULT: Color32 = Color32::from_rgb(0xff, 0x54, 0x60);
/// The lines between things.
pub const ROUTE: Color32 = hex(0xff9a3c);
pub const TRIGGER: Color32 = hex(0xd98cff);
pub const FIELD: Color32 = hex(0x6cd0ff);
pub const WALKABLE: Color32 = hex(0x8cf0b0);
pub const GRID: Color32 = Color32::from_rgba_premultiplied(26, 26, 26, 26);
/// The grid over a sheet, which has to show on art of any colour.
pub const SHEET_GRID: Color32 = Color32::from_rgba_premultiplied(70, 20, 70, 110);
pub const CHECKS: [Color32; 2] = [hex(0x3a3842), hex(0x484650)];
/// What a turn is acted out in.
pub const OUTLINE: Color32 = hex(0x0a0810);
pub const FRIENDLY: Color32 = hex(0x8ce8ff);
pub const HEALING: Color32 = hex(0x78f078);
pub const WOUND: Color32 = hex(0x702028);
pub const FLAME: Color32 = hex(0xff7a2e);
pub const SMOKE: Color32 = hex(0x3a3038);
pub const DUST: Color32 = hex(0xb8a890);
pub const PHASE: Color32 = hex(0xd98cff);
pub const HUM: Color32 = hex(0x48d8e0);
pub const TEMPTATION: Color32 = hex(0xd0b8ff);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(10, 8, 16, 215);

/// The colours that carry a meaning, in one theme.
#[derive(Clone, Copy)]
pub struct Colours {
    pub accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub mist: Color32,
    /// What surrounds a map.
    pub void: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Colours = Colours {
    accent: hex(0xf0b64e),
    good: hex(0x6cd694),
    warning: hex(0xf0c060),
    error: hex(0xff7a80),
    mist: hex(0xb9a0f0),
    void: hex(0x121018),
};
const LIGHT: Colours = Colours {
    accent: hex(0x9a5a00),
    good: hex(0x1c7a42),
    warning: hex(0x8a6000),
    error: hex(0xb82030),
    mist: hex(0x6a48b8),
    void: hex(0xcfcad6),
};

/// The colours of egui's own widgets, in one theme.
struct WidgetColours {
    panel: Color32,
    field: Color32,
    widget: Color32,
    text: Color32,
    selected: Color32,
    selected_text: Color32,
}

const DARK_WIDGETS: WidgetColours = WidgetColours {
    panel: hex(0x1e1c26),
    field: hex(0x14121a),
    widget: hex(0x322f3e),
    text: hex(0xd4d0de),
    selected: hex(0x5c4620),
    selected_text: POINTER,
};
const LIGHT_WIDGETS: WidgetColours = WidgetColours {
    panel: hex(0xf4f2f6),
    field: hex(0xffffff),
    widget: hex(0xdfdbe6),
    text: hex(0x2a2633),
    selected: hex(0xf6d9a0),
    selected_text: hex(0x2a2633),
};

/// Those of the theme in use.
pub fn colours(ui: &Ui) -> Colours {
    if ui.visuals().dark_mode { DARK } else { LIGHT }
}

/// One of the project's colours, as egui's.
pub fn of(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Sets up both themes, and the spacing that they share.
pub fn install(ctx: &Context) {
    let dark = recoloured(Visuals::dark(), &DARK, &DARK_WIDGETS);
    let light = recoloured(Visuals::light(), &LIGHT, &LIGHT_WIDGETS);
    ctx.set_visuals_of(Theme::Dark, dark);
    ctx.set_visuals_of(Theme::Light, light);
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.indent = 14.0;
        style.interaction.selectable_labels = false;
    });
}

fn recoloured(mut visuals: Visuals, colours: &Colours, widgets: &WidgetColours) -> Visuals {
    visuals.panel_fill = widgets.panel;
    visuals.window_fill = widgets.panel;
    visuals.extreme_bg_color = widgets.field;
    visuals.widgets.inactive.bg_fill = widgets.widget;
    visuals.widgets.inactive.weak_bg_fill = widgets.widget;
    visuals.widgets.inactive.fg_stroke.color = widgets.text;
    visuals.widgets.noninteractive.fg_stroke.color = widgets.text;
    visuals.widgets.noninteractive.bg_stroke.color = widgets.widget;
    visuals.selection.bg_fill = widgets.selected;
    visuals.selection.stroke = Stroke::new(1.0, widgets.selected_text);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.slider_trailing_fill = true;
    visuals
}

pub fn power(power: Power) -> Color32 {
    match power {
        Power::Fire => hex(0xff7a2e),
        Power::Lift => hex(0xc08cff),
        Power::Rock => hex(0xb8a080),
        Power::Leak => hex(0x58d868),
        Power::Beam => hex(0x58d0ff),
        Power::Lens => hex(0xfff080),
    }
}

pub fn shape(shape: WaveShape) -> Color32 {
    match shape {
        WaveShape::One => hex(0xc8c8d8),
        WaveShape::Pair => hex(0x6cd0ff),
        WaveShape::Pack => hex(0xff8a5c),
        WaveShape::Spread => hex(0xd98cff),
        WaveShape::Stream => hex(0x8ad84a),
    }
}
