"""Draws the two sheets of the project in `.ci/own-art`. Usage: draw_sheets.py FOLDER"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw

SIDE = 16
COLUMNS = 4
# Fills the margin and the spacing, so that a tile which is cut in the wrong place shows.
GUTTER = (255, 0, 255, 255)
# Each picture's background and letter.
PICTURES = [
    ((70, 80, 110, 255), (130, 140, 180, 255)),  # 0: wall
    ((150, 125, 80, 255), (135, 110, 70, 255)),  # 1: floor
    ((110, 60, 30, 255), (230, 190, 90, 255)),  # 2: door
    ((0, 0, 0, 0), (60, 200, 90, 255)),  # 3: moss
    ((30, 110, 230, 110), (220, 240, 255, 190)),  # 4: translucent water
    ((0, 0, 0, 0), (255, 255, 255, 255)),  # 5: start
    ((200, 40, 40, 128), (255, 220, 0, 255)),  # 6: translucent exit
    ((20, 90, 50, 255), (170, 230, 120, 255)),  # 7: leaves
]


def picture(number: int) -> Image.Image:
    """An F, which looks different in each of the eight flips and turns."""
    background, letter = PICTURES[number]
    image = Image.new("RGBA", (SIDE, SIDE), background)
    for stroke in (3, 2, 5, 13), (3, 2, 12, 4), (3, 7, 9, 8):
        ImageDraw.Draw(image).rectangle(stroke, letter)
    return image


def sheet(margin: int, spacing: int) -> Image.Image:
    step = SIDE + spacing
    border = 2 * margin - spacing
    size = (COLUMNS * step + border, len(PICTURES) // COLUMNS * step + border)
    image = Image.new("RGBA", size, GUTTER)
    for number in range(len(PICTURES)):
        row, column = divmod(number, COLUMNS)
        image.paste(picture(number), (margin + column * step, margin + row * step))
    return image


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sheet(margin=0, spacing=0).save(folder / "tight.png")
    sheet(margin=3, spacing=2).save(folder / "spaced.png")
