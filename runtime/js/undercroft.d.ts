/** A pack could not be opened, or a level could not be made. */
export class UndercroftError extends Error {}

/** A pack that `undercroft pack` wrote. */
export class Project {
  private constructor();

  /** Opens a pack. `wasm` is needed only if undercroft_runtime.wasm does not lie beside this module. */
  static open(pack: Uint8Array | ArrayBuffer, wasm?: WasmSource): Promise<Project>;

  /** The names of the pack's presets. */
  get presets(): string[];

  /** The map of a preset and a seed. A world's preset needs a `place`. */
  generate(preset: string, seed: Seed, options: Options & { art: true }): MapFile & { art: Art };
  generate(preset: string, seed: Seed, options?: Options): MapFile;

  /** Every place of a world, and the ways between them. */
  generateWorld(preset: string, seed: Seed, options?: Options): WorldFile;

  /** The map file or the world file, as `undercroft generate --json` prints it. */
  generateJson(preset: string, seed: Seed, options?: Options): string;

  /** The PNG of a sheet, by the `image` that a map's art gives it. */
  sheet(image: string): Uint8Array<ArrayBuffer>;

  /** Lets go of the project's memory. Maps that it made stay valid. */
  close(): void;
}

/** Whether the tile at `[y][x]` is walkable, and no object blocks it. A held object does not yet. */
export function walkable(map: MapFile): boolean[][];

/** Whether the tile at `[y][x]` lets sight through. */
export function transparent(map: MapFile): boolean[][];

/** The WebAssembly's address, its bytes, or its compiled module. */
export type WasmSource = URL | string | Uint8Array | ArrayBuffer | WebAssembly.Module;

/** A whole number from 0 to 2^64 - 1. Above 2^53 - 1 it has to be a bigint. */
export type Seed = number | bigint;

/** Each means what the command line's flag does. */
export interface Options {
  set?: Record<string, unknown>;
  size?: [width: number, height: number];
  place?: string;
  art?: boolean;
  tile_size?: number;
}

export type Cell = [x: number, y: number];
export type Bounds = [x: number, y: number, width: number, height: number];

/** What docs/formats.md lists beyond the properties that have types here. */
interface Extensible {
  [property: string]: unknown;
}

interface HasFields {
  fields?: Record<string, unknown>;
  field_types?: Record<string, "colour" | "point" | "link">;
}

export interface MapFile extends HasFields, Extensible {
  kind: "map";
  version: number;
  preset: string;
  seed: string;
  depth: number;
  palette: string;
  width: number;
  height: number;
  /** A code point to a cell, so split a row with `[...row]`. */
  rows: string[];
  legend: Record<string, Tile>;
  start: Cell;
  exits: { at: Cell; held?: boolean }[];
  objects: MapObject[];
  rooms?: Room[];
  art?: Art;
}

export interface Tile extends HasFields {
  name: string;
  walkable: boolean;
  opaque: boolean;
  opening?: "Door" | "Hidden" | "Phase";
}

export interface MapObject extends HasFields, Extensible {
  id: number;
  kind: string;
  name: string;
  cells: Cell[];
  blocks: boolean;
  held?: boolean;
  count?: number;
}

export interface Room {
  name: string;
  prefab: string;
  bounds: Bounds;
  visits: number;
}

export interface Art {
  tile_size: number;
  sheets: { image: string; columns: number; margin: number; spacing: number }[];
  layers: { name: string; sheet: number; opacity: number; overhead: boolean; tiles: number[] }[];
  figures: { kind: string; object: number | null; bounds: Bounds; sheet: number; number: number }[];
}

export interface WorldFile {
  kind: "world";
  version: number;
  preset: string;
  seed: string;
  places: Place[];
  links: Link[];
  goals: Link[];
}

export interface Place extends Extensible {
  name: string;
  kind: "region" | "garrison" | "arena" | "plane" | "tower";
  level: number;
  preset: string;
  map: MapFile;
}

export interface Link extends Extensible {
  from: number;
  to: number;
  by: "exit" | "portal" | "invasion" | "access" | "item" | "tower";
  needs: string[];
  cells: Cell[];
}
