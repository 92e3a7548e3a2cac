import * as Phaser from "phaser";

/**
 * Draws a .tmj as a game would: every visible layer in order, with a sprite for each thing.
 * @param {string} path
 * @param {import("./main.js").Expected} expected
 * @returns {Promise<string>} The picture, as a data URL.
 */
export async function draw(path, { width, height, checkWalls }) {
  const file = await (await fetch(path)).json();

  class Level extends Phaser.Scene {
    preload() {
      this.load.on("loaderror", (/** @type {Phaser.Loader.File} */ lost) => console.error("Not found:", lost.url));
      this.load.tilemapTiledJSON("map", path);
      for (const { name, image } of file.tilesets) this.load.image(name, `/${image}`);
    }

    create() {
      const map = this.make.tilemap({ key: "map" });
      for (const tileset of map.tilesets) {
        map.addTilesetImage(tileset.name);
        // Sprites need frames. They are cut afterwards, since Phaser counts a sprite sheet's margin twice.
        tileset.texCoordinates.forEach((corner, frame) => {
          const { x, y } = /** @type {Phaser.Types.Math.Vector2Like} */ (corner);
          tileset.image?.add(frame, 0, x, y, tileset.tileWidth, tileset.tileHeight);
        });
      }
      for (const { name, type, visible } of file.layers) {
        if (!visible) continue;
        if (type === "tilelayer") map.createLayer(name, map.tilesets);
        else map.createFromObjects(name, {});
      }
      map.setCollisionByProperty({ walkable: false }, true, true, "Collision");
      const cells = map.getLayer("Collision")?.data ?? [];
      checkWalls((x, y) => cells[y][x].collides);
    }
  }

  const game = new Phaser.Game({
    type: Phaser.WEBGL,
    width,
    height,
    pixelArt: true,
    backgroundColor: file.backgroundcolor,
    audio: { noAudio: true },
    scene: Level,
  });
  return new Promise((resolve) => {
    game.events.on("postrender", () => {
      if (!game.scene.isActive("default")) return;
      // More frames of a large map would keep the page from answering.
      game.loop.stop();
      resolve(game.canvas.toDataURL());
    });
  });
}
