//! Every colour of the window, for the dark theme and the light.

use crate::content::WaveShape;
use crate::siege::Power;
use egui::{Color32, Context, Stroke, Theme, Ui, Visuals, vec2};

use crate::content::Rgb;

/// Marks on a map, which is dark in either theme.
pub const SELECTION: Color32 = Color32::from_rgb(0x6c, 0xd0, 0xff);
pub const POINTER: Color32 = Color32::from_rgb(0xff, 0xf4, 0xd8);
pub const HIGHLIGHT: Color32 = Color32::from_rgb(0xff, 0xc8, 0x4a);
pub const FAULT: Color32 = Color32::from_rgb(0xff, 0x54, 0x60);
pub const GRID: Color32 = Color32::from_rgba_premultiplied(26, 26, 26, 26);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(10, 8, 16, 215);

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

pub fn colours(ui: &Ui) -> Colours {
    if ui.visuals().dark_mode { DARK } else { LIGHT }
}

pub fn of(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install(ctx: &Context) {
    for (theme, mut visuals, colours, [panel, field, widget, text, chosen]) in [
        (
            Theme::Dark,
            Visuals::dark(),
            DARK,
            [0x1e1c26, 0x14121a, 0x322f3e, 0xd4d0de, 0x5c4620].map(hex),
        ),
        (
            Theme::Light,
            Visuals::light(),
            LIGHT,
            [0xf4f2f6, 0xffffff, 0xdfdbe6, 0x2a2633, 0xf6d9a0].map(hex),
        ),
    ] {
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
        ) = (panel, panel, field);
        (
            visuals.widgets.inactive.bg_fill,
            visuals.widgets.inactive.weak_bg_fill,
        ) = (widget, widget);
        (
            visuals.widgets.noninteractive.fg_stroke.color,
            visuals.widgets.inactive.fg_stroke.color,
        ) = (text, text);
        visuals.widgets.noninteractive.bg_stroke.color = widget;
        visuals.selection.bg_fill = chosen;
        visuals.selection.stroke =
            Stroke::new(1.0, if theme == Theme::Dark { POINTER } else { text });
        (
            visuals.hyperlink_color,
            visuals.warn_fg_color,
            visuals.error_fg_color,
        ) = (colours.accent, colours.warning, colours.error);
        visuals.slider_trailing_fill = true;
        ctx.set_visuals_of(theme, visuals);
    }
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.indent = 14.0;
        style.interaction.selectable_labels = false;
    });
}

pub fn power(power: Power) -> Color32 {
    hex([0xff7a2e, 0xc08cff, 0xb8a080, 0x58d868, 0x58d0ff, 0xfff080][power as usize])
}

pub fn shape(shape: WaveShape) -> Color32 {
    hex([0xc8c8d8, 0x6cd0ff, 0xff8a5c, 0xd98cff, 0x8ad84a][shape as usize])
}
