// Undercroft's generators, for Node and browsers. undercroft.d.ts describes what is exported.

/** @import * as Api from "./undercroft.js" */

/**
 * The functions of undercroft.h. Pointers come back signed, so `>>> 0` makes addresses of them.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(pack: number, length: number) => number} uc_open
 * @property {(project: number, preset: number, seed: bigint, options: number) => number} uc_generate
 * @property {(project: number) => number} uc_presets
 * @property {(project: number, image: number, length: number) => number} uc_sheet
 * @property {() => number} uc_error
 * @property {(length: number) => number} uc_alloc
 * @property {(result: number) => void} uc_free
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class UndercroftError extends Error {
  name = "UndercroftError";
}

/** An instance of the WebAssembly. Its memory can grow in any call, which detaches views, so none is kept. */
class Runtime {
  /** @type {number[]} The arguments and the result of the call that is under way. */
  #owned = [];

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.exports = /** @type {Exports} */ (new WebAssembly.Instance(module).exports);
  }

  /** @param {number} pointer What a call gave, which is null if it failed. */
  checked(pointer) {
    if (pointer === 0) throw new UndercroftError(this.error());
    return pointer >>> 0;
  }

  /** @param {number} pointer What a call gave, to be freed by `release`. */
  own(pointer) {
    this.#owned.push(this.checked(pointer));
    return pointer >>> 0;
  }

  release() {
    for (const pointer of this.#owned.splice(0)) this.exports.uc_free(pointer);
  }

  /** @param {Uint8Array} bytes Copied in, with a zero after them. */
  put(bytes) {
    const address = this.own(this.exports.uc_alloc(bytes.length + 1));
    this.bytes(address).set(bytes);
    return address;
  }

  /** @param {number} address */
  bytes(address) {
    return new Uint8Array(/** @type {ArrayBuffer} */ (this.exports.memory.buffer), address);
  }

  /** @param {number} address */
  text(address) {
    const bytes = this.bytes(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  error() {
    return this.text(this.exports.uc_error() >>> 0);
  }

  /** The message of the panic that caused a trap, or "" if there was none. */
  panic() {
    try {
      return this.error();
    } catch {
      return "";
    }
  }
}

/** @implements {Api.Project} */
export class Project {
  /** @type {WebAssembly.Module} */
  #module;
  /** @type {Uint8Array | undefined} Kept until the project is closed, to start again after a trap. */
  #pack;
  /** @type {Runtime | undefined} */
  #runtime;
  #handle = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} pack
   */
  constructor(module, pack) {
    this.#module = module;
    this.#pack = pack;
    this.#call(() => {});
  }

  /** @type {typeof Api.Project.open} */
  static async open(pack, wasm) {
    const bytes = copy(pack);
    return new Project(await (wasm === undefined ? bundledModule() : compile(wasm)), bytes);
  }

  get presets() {
    return JSON.parse(this.#call((runtime) => runtime.text(runtime.own(runtime.exports.uc_presets(this.#handle)))));
  }

  /** @param {Parameters<Api.Project["generateJson"]>} request */
  generate(...request) {
    const file = JSON.parse(this.generateJson(...request));
    if (file.kind === "world")
      throw new UndercroftError(`${request[0]} is a world: name a place, or use generateWorld`);
    return file;
  }

  /** @param {Parameters<Api.Project["generateJson"]>} request */
  generateWorld(...request) {
    const file = JSON.parse(this.generateJson(...request));
    if (file.kind !== "world") throw new UndercroftError(`${request[0]} gave one map, not a world: use generate`);
    return file;
  }

  /** @type {Api.Project["generateJson"]} */
  generateJson(preset, seed, options = {}) {
    const [name, number, json] = [encodeName(preset), checkSeed(seed), encodeOptions(options)];
    return this.#call((runtime) => {
      const result = runtime.exports.uc_generate(this.#handle, runtime.put(name), number, runtime.put(json));
      return runtime.text(runtime.own(result));
    });
  }

  /** @param {string} image */
  sheet(image) {
    const name = encodeName(image);
    return this.#call((runtime) => {
      const length = runtime.put(new Uint8Array(4));
      const png = runtime.own(runtime.exports.uc_sheet(this.#handle, runtime.put(name), length));
      return runtime.bytes(png).slice(0, new DataView(runtime.exports.memory.buffer).getUint32(length, true));
    });
  }

  close() {
    this.#pack = this.#runtime = undefined;
  }

  /**
   * Runs `work` in the instance, which is first made if there is none.
   * @template Result
   * @param {(runtime: Runtime) => Result} work
   */
  #call(work) {
    if (!this.#pack) throw new UndercroftError("the project is closed");
    const runtime = this.#runtime ?? new Runtime(this.#module);
    try {
      if (!this.#runtime) {
        this.#handle = runtime.checked(runtime.exports.uc_open(runtime.put(this.#pack), this.#pack.length));
        this.#runtime = runtime;
      }
      return work(runtime);
    } catch (cause) {
      if (cause instanceof UndercroftError) throw cause;
      // A trap or a full stack leaves the instance in no known state.
      this.#runtime = undefined;
      throw new UndercroftError(runtime.panic() || `the runtime stopped: ${cause}`, { cause });
    } finally {
      this.#runtime?.release();
    }
  }
}

/** @type {typeof Api.walkable} */
export function walkable(map) {
  const grid = map.rows.map((row) => Array.from(row, (glyph) => map.legend[glyph].walkable));
  for (const { blocks, held, cells } of map.objects) {
    if (blocks && !held) for (const [x, y] of cells) grid[y][x] = false;
  }
  return grid;
}

/** @type {typeof Api.transparent} */
export function transparent(map) {
  return map.rows.map((row) => Array.from(row, (glyph) => !map.legend[glyph].opaque));
}

/** @type {WebAssembly.Module | undefined} */
let bundled;

async function bundledModule() {
  bundled ??= await compile(new URL("./undercroft_runtime.wasm", import.meta.url));
  return bundled;
}

/** @param {Api.WasmSource} source */
async function compile(source) {
  try {
    if (typeof source === "string" || source instanceof URL) return await WebAssembly.compile(await read(source));
    const isBytes = source instanceof Uint8Array || source instanceof ArrayBuffer;
    return isBytes ? await WebAssembly.compile(copy(source)) : source;
  } catch (cause) {
    throw new UndercroftError(`cannot load the WebAssembly: ${cause}`, { cause });
  }
}

/** @param {URL | string} address */
async function read(address) {
  // Node cannot fetch a file, and an import of its modules would trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(address).startsWith("file:")) return files.readFile(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.arrayBuffer();
}

/** @param {Uint8Array | ArrayBuffer} bytes */
function copy(bytes) {
  if (bytes instanceof Uint8Array) return new Uint8Array(bytes);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes.slice(0));
  throw new UndercroftError("a pack is a Uint8Array or an ArrayBuffer");
}

/** @param {string} name */
function encodeName(name) {
  if (typeof name !== "string" || name.includes("\0"))
    throw new UndercroftError("a name is a string with no NUL in it");
  return encoder.encode(name);
}

/** @param {Api.Options} options */
function encodeOptions(options) {
  /** @type {(key: string, value: unknown) => unknown} */
  const finite = (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${key} is ${value}`);
    return value;
  };
  try {
    return encoder.encode(JSON.stringify(options, finite));
  } catch (cause) {
    throw new UndercroftError(`bad options: ${cause}`, { cause });
  }
}

/** @param {Api.Seed} seed */
function checkSeed(seed) {
  if ((typeof seed === "bigint" || Number.isSafeInteger(seed)) && seed >= 0 && seed < 2n ** 64n) return BigInt(seed);
  throw new UndercroftError(`a seed is a whole number below 2^53, or a bigint below 2^64, from 0, not ${String(seed)}`);
}
