//! Bakes an icon, and the badges that go over it.

use super::buffer::{CellBuffer, DARKEST, LIGHTEST, colour_of, shade, translucent};
use super::sprite::cut_out;
use crate::content::{Image, Rgb, Sprite};
use crate::draw::art_set::{ArtSet, MapStyle};
use crate::draw::font;
use crate::draw::icon::Icon;
use crate::grid::{Pos, Size};

const DRAINED: Rgb = Rgb::hex(0x50545c);
const STAR: Rgb = Rgb::hex(0xffd23c);

/// The small marks of an [`Icon`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Badges {
    pub badge: Option<char>,
    pub elite: bool,
}

/// The image that an icon stretches over its cells. With none, it is drawn as its glyph.
pub fn icon_image(art_set: &ArtSet, icon: &Icon) -> Option<Image> {
    if art_set.style == MapStyle::Ascii {
        return None;
    }
    let Some(source) = art_set.own_icon(icon) else {
        let sprite = art_set.library.find::<Sprite>(icon.sprite.as_ref()?)?;
        return Some(cut_out(sprite, icon.colour));
    };
    let image = art_set.own.image(source);
    if icon.part.is_stretched {
        return Some(image);
    }
    let room = Size::new(
        icon.part.of.width * art_set.side,
        icon.part.of.height * art_set.side,
    );
    let size = art_set.own.size(source);
    let corner = Pos::new((room.width - size.width) / 2, room.height - size.height);
    Some(Image::from_fn(room, |pos| {
        let Pos { x, y } = pos - corner;
        if !size.contains(pos - corner) {
            return [0; 4];
        }
        image[Pos::new(
            x * image.size().width / size.width,
            y * image.size().height / size.height,
        )]
    }))
}

pub fn paint_icon(buffer: &mut CellBuffer, art_set: &ArtSet, icon: &Icon) {
    let tone = |colour: Rgb| {
        if icon.inert {
            colour.mix(DRAINED, 62)
        } else {
            colour
        }
    };
    if let Some(image) = icon_image(art_set, icon) {
        let toned = Image::from_fn(image.size(), |pos| {
            let Rgb([red, green, blue]) = tone(colour_of(image[pos]));
            [red, green, blue, image[pos][3]]
        });
        buffer.copy_part(&toned, icon.part);
    } else {
        // A tint shows that the glyphs of a large piece belong together.
        if icon.part.of.area() > 1 {
            buffer.fill_with(|_| translucent(icon.colour, 25));
        }
        buffer.write_glyph(icon.glyph, tone(shade(icon.colour, 4)));
    }
}

pub fn paint_badges(buffer: &mut CellBuffer, badges: Badges) {
    if let Some(badge) = badges.badge {
        let dots: Vec<Pos> = font::ink(&badge.to_string(), 1)
            .map(|dot| dot + Pos::new(10, 8))
            .collect();
        plot_outlined(buffer, dots, LIGHTEST);
    }
    if badges.elite {
        let centre = Pos::new(12, 3);
        let is_in_star =
            |dot: &Pos| dot.distance_squared(centre) <= 2 || dot.x == centre.x || dot.y == centre.y;
        plot_outlined(buffer, centre.within(2).filter(is_in_star).collect(), STAR);
    }
}

fn plot_outlined(buffer: &mut CellBuffer, dots: Vec<Pos>, colour: Rgb) {
    buffer.plot(dots.iter().flat_map(|dot| dot.within(1)), DARKEST);
    buffer.plot(dots, colour);
}
