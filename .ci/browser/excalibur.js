import { LdtkResource } from "@excaliburjs/plugin-ldtk";
import { TiledResource } from "@excaliburjs/plugin-tiled";
import { Engine, TileMap, vec } from "excalibur";

/**
 * Draws a .tmx, a .tmj or an .ldtk with its plugin, which parses it strictly.
 * @param {string} path
 * @param {import("./main.js").Expected} expected
 * @returns {Promise<string>} The picture, as a data URL.
 */
export async function draw(path, { width, height, checkWalls }) {
  const game = new Engine({
    width,
    height,
    antialiasing: false,
    suppressPlayButton: true,
    configurePerformanceCanvas2DFallback: { allow: false },
  });
  const map = path.endsWith(".ldtk")
    ? new LdtkResource(path, { useMapBackgroundColor: true })
    : new TiledResource(path, { useMapBackgroundColor: true, layerConfig: { Collision: { useTileColliders: true } } });
  await map.load();
  await game.start();
  map.addToScene(game.currentScene);
  const collision = game.currentScene.entities.find(({ name }) => name === "Collision");
  checkWalls((x, y) => collision instanceof TileMap && collision.getTile(x, y)?.solid === true);
  game.currentScene.camera.pos = vec(width / 2, height / 2);
  // The first frame only brings the camera and the new actors in.
  await game.screenshot();
  return (await game.screenshot()).src;
}
