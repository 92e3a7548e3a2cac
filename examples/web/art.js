// Draws the art of a map file, as docs/formats.md describes it.

/** @import { Art, MapFile, Project } from "undercroft" */

const ACROSS = 1 << 31;
const DOWN = 1 << 30;
const DIAGONAL = 1 << 29;
const NUMBER = DIAGONAL - 1;

/**
 * Two pictures of the whole map: what lies below the hero, figures included, and what is overhead.
 * @param {Project} project
 * @param {MapFile & { art: Art }} map
 */
export async function paint(project, { width, height, art }) {
  const side = art.tile_size;
  const images = await Promise.all(art.sheets.map(({ image }) => createImageBitmap(new Blob([project.sheet(image)]))));
  const [below, overhead] = [blank(width * side, height * side), blank(width * side, height * side)];

  /**
   * Draws a picture of a sheet on a cell, with a tile's flips.
   * @param {OffscreenCanvasRenderingContext2D} context
   * @param {{ sheet: number, number: number, x: number, y: number, flips?: number }} picture
   */
  function stamp(context, { sheet, number, x, y, flips = 0 }) {
    const { columns, margin, spacing } = art.sheets[sheet];
    const left = margin + (number % columns) * (side + spacing);
    const top = margin + Math.floor(number / columns) * (side + spacing);
    context.setTransform(flips & ACROSS ? -1 : 1, 0, 0, flips & DOWN ? -1 : 1, (x + 0.5) * side, (y + 0.5) * side);
    if (flips & DIAGONAL) context.transform(0, 1, 1, 0, 0, 0);
    context.drawImage(images[sheet], left, top, side, side, -side / 2, -side / 2, side, side);
  }

  for (const layer of art.layers) {
    const context = layer.overhead ? overhead : below;
    context.globalAlpha = layer.opacity;
    layer.tiles.forEach((tile, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      if (tile !== 0) stamp(context, { sheet: layer.sheet, number: (tile & NUMBER) - 1, x, y, flips: tile });
    });
  }

  below.globalAlpha = 1;
  for (const { sheet, number, bounds } of art.figures) {
    const [left, top, across, down] = bounds;
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        stamp(below, { sheet, number: number + y * art.sheets[sheet].columns + x, x: left + x, y: top + y });
      }
    }
  }
  return { below: below.canvas, overhead: overhead.canvas };
}

/**
 * @param {number} width
 * @param {number} height
 */
function blank(width, height) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d")
  );
  context.imageSmoothingEnabled = false;
  return context;
}
