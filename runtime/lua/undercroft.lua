-- Undercroft's generators, for LÖVE 11 and any other LuaJIT. docs/runtime.md has the rest.
--
--   local project = require("undercroft").open(love.filesystem.read("game.ucpack"))
--   local map = project:generate("cavern", 42, { size = { 80, 50 } })
--
-- A map is its map file as tables. Lists count from 1, but cells and the art's sheets from 0, as in the file.
-- A failure raises an error.

local ffi = require("ffi")

ffi.cdef([[
typedef struct UcProject UcProject;
UcProject *uc_open(const uint8_t *pack, size_t length);
char *uc_generate(const UcProject *project, const char *preset, uint64_t seed, const char *options);
char *uc_presets(const UcProject *project);
char *uc_sheet(const UcProject *project, const char *image, size_t *length);
const char *uc_error(void);
void uc_free(char *result);
void uc_close(UcProject *project);
]])

local function fail(message, ...)
  error("undercroft: " .. message:format(...), 0)
end

-- Writing JSON ---------------------------------------------------------------------------------------------------

local function encode(value)
  local kind = type(value)
  if kind == "string" then
    return '"' .. value:gsub('[%z\1-\31"\\]', function(char) return ("\\u%04x"):format(char:byte()) end) .. '"'
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind == "number" and math.abs(value) < math.huge then
    return ("%.17g"):format(value)
  elseif kind ~= "table" then
    fail("bad options: %s has no form in JSON", tostring(value))
  end
  local parts = {}
  if #value > 0 then
    for index, item in ipairs(value) do parts[index] = encode(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = encode(tostring(key)) .. ":" .. encode(item) end
  table.sort(parts) -- The order of `pairs` differs between runs, and the map must not.
  return "{" .. table.concat(parts, ",") .. "}"
end

-- Reading JSON ---------------------------------------------------------------------------------------------------
-- It reads only what the library writes, which is well formed and has \u only for control characters.
-- Each reader takes the text and a position, and gives a value and the position after it.

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

local function read_string(text, at)
  local parts = {}
  at = at + 1
  while true do
    local stop = text:find('["\\]', at)
    parts[#parts + 1] = text:sub(at, stop - 1)
    if text:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
    local escape = text:sub(stop + 1, stop + 1)
    if escape == "u" then
      parts[#parts + 1], at = string.char(tonumber(text:sub(stop + 2, stop + 5), 16)), stop + 6
    else
      parts[#parts + 1], at = ESCAPES[escape] or escape, stop + 2
    end
  end
end

local function next_token(text, at)
  at = text:find("[^%s,:]", at)
  return text:sub(at, at), at
end

-- A null is nil, but false in a list, which so keeps its length.
local function read_value(text, from)
  local first, at = next_token(text, from)
  if first == '"' then return read_string(text, at) end
  if first ~= "{" and first ~= "[" then
    local word, after = text:match("^([%w.+-]+)()", at)
    return tonumber(word) or WORDS[word], after
  end
  local result, token, key, item = {}
  token, at = next_token(text, at + 1)
  while token ~= "}" and token ~= "]" do
    if first == "{" then
      key, at = read_string(text, at)
      result[key], at = read_value(text, at)
    else
      item, at = read_value(text, at)
      result[#result + 1] = item or false
    end
    token, at = next_token(text, at)
  end
  return result, at + 1
end

local function decode(text)
  return (read_value(text, 1))
end

-- The library ----------------------------------------------------------------------------------------------------

local undercroft = {}
local library

--- Loads the library from a path. Without this, `open` looks in a LÖVE game's folder, beside that folder or its
--- .love file, and then where the system does.
function undercroft.load(path)
  if library then fail("the library is already loaded") end
  library = ffi.load(path)
end

local function find_library()
  local names = { Windows = "undercroft_runtime.dll", OSX = "libundercroft_runtime.dylib" }
  local name = names[ffi.os] or "libundercroft_runtime.so"
  local folders = love and { love.filesystem.getSource(), love.filesystem.getSourceBaseDirectory() } or {}
  for _, folder in ipairs(folders) do
    local is_loaded, found = pcall(ffi.load, folder .. "/" .. name)
    if is_loaded then return found end
  end
  return ffi.load(name)
end

local function checked(pointer)
  if pointer == nil then fail("%s", ffi.string(library.uc_error())) end
  return pointer
end

-- Copies a result and frees it. With no length, it ends at its zero.
local function take(result, length)
  checked(result)
  local bytes = length and ffi.string(result, length) or ffi.string(result)
  library.uc_free(result)
  return bytes
end

local function check_name(name)
  if type(name) ~= "string" or name:find("%z") then fail("a name is a string with no NUL in it") end
  return name
end

local function check_seed(seed)
  if type(seed) == "number" then
    if seed >= 0 and seed < 2 ^ 53 and seed % 1 == 0 then return seed end
  elseif type(seed) == "string" and seed:find("^%d+$") then
    local number = 0ULL
    for digit in seed:gmatch(".") do number = number * 10 + tonumber(digit) end
    -- It has overflowed unless it prints as it was written.
    if tostring(number) == seed:match("^0*(.+)") .. "ULL" then return number end
  elseif ffi.istype("uint64_t", seed) then
    return seed
  end
  fail("a seed is a whole number below 2^53, or a uint64_t or its digits, not %s", tostring(seed))
end

local Project = {}
Project.__index = Project

--- Opens the bytes that `undercroft pack` wrote.
function undercroft.open(pack)
  if type(pack) ~= "string" then fail("a pack is a string of bytes, not %s", type(pack)) end
  library = library or find_library()
  return setmetatable({ handle = ffi.gc(checked(library.uc_open(pack, #pack)), library.uc_close) }, Project)
end

--- The names of the pack's presets.
function Project:presets()
  return decode(take(library.uc_presets(self.handle)))
end

--- The map of a preset and a seed. For a world with no `place` it is the world file.
function Project:generate(preset, seed, options)
  return decode(self:generate_json(preset, seed, options))
end

--- The same, as `undercroft generate --json` prints it.
function Project:generate_json(preset, seed, options)
  return take(library.uc_generate(self.handle, check_name(preset), check_seed(seed), encode(options or {})))
end

--- The PNG of a sheet, by the `image` that a map's art gives it.
function Project:sheet(image)
  local length = ffi.new("size_t[1]")
  local result = library.uc_sheet(self.handle, check_name(image), length)
  return take(result, length[0])
end

--- Frees the pack now, and not when it is collected. Maps that it made stay valid.
function Project:close()
  if self.is_closed then return end
  self.is_closed = true
  library.uc_close(ffi.gc(self.handle, nil))
end

local function grid(map, of_tile)
  local rows = {}
  for number, row in ipairs(map.rows) do
    local cells, x = {}, 0
    for glyph in row:gmatch("[^\128-\191][\128-\191]*") do
      cells[x], x = of_tile(map.legend[glyph]), x + 1
    end
    rows[number - 1] = cells
  end
  return rows
end

--- Whether the tile at [y][x], from 0, is walkable, and no object blocks it. A held object does not yet.
function undercroft.walkable(map)
  local rows = grid(map, function(tile) return tile.walkable end)
  for _, object in ipairs(map.objects) do
    if object.blocks and not object.held then
      for _, cell in ipairs(object.cells) do rows[cell[2]][cell[1]] = false end
    end
  end
  return rows
end

--- Whether the tile at [y][x], from 0, lets sight through.
function undercroft.transparent(map)
  return grid(map, function(tile) return not tile.opaque end)
end

return undercroft
