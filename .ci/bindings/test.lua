-- Tests the Lua file, in the folder that .ci/runtime prepares.

local undercroft = require("undercroft")

local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function refused(cause, ...)
  local succeeded, message = pcall(...)
  assert(not succeeded and message:find(cause, 1, true), ("%s: %s"):format(cause, message))
end

local project = undercroft.open(read("starter.ucpack"))

for file, preset, seed in read("maps.tsv"):gmatch("(%S+)\tstarter.ucpack\t(%S+)\t(%d+)\t{}") do
  assert(project:generate_json(preset, seed) == read(file), file)
  assert(project:generate(preset, seed).seed == seed, file)
end
for file, request in pairs({
  ["grove-18446744073709551557.json"] = { "grove", 18446744073709551557ULL },
  ["set.json"] = { "grove", 1, { set = { ["squads.density"] = 9, palette = "cavern", ["noise.floor"] = 0.85 } } },
  ["size.json"] = { "cavern", 1, { size = { 80, 50 } } },
  ["all.json"] = { "expedition", 1, { place = "grove", art = true, tile_size = 8 } },
}) do
  assert(project:generate_json(unpack(request)) == read(file), file)
end

assert(project:presets()[1] == "canals")
assert(project:generate("grove", 0).legend['"'].name == "tall-grass")
local map = project:generate("garrison", 1, { art = true })
assert(#map.rows == map.height and #map.art.layers[1].tiles == map.width * map.height)
assert(map.art.layers[1].overhead == false and map.art.layers[1].opacity == 1)
assert(project:sheet(map.art.sheets[1].image):find("^\137PNG.*IEND....$"))
local walkable = undercroft.walkable(map)
assert(walkable[map.start[2]][map.start[1]] and undercroft.transparent(map)[0][0] == false)
for _, object in ipairs(map.objects) do
  assert(not (object.blocks and walkable[object.cells[1][2]][object.cells[1][1]]))
end

for _, seed in ipairs({ -1, 0.5, 2 ^ 53, 0 / 0, -1LL, "18446744073709551616", "-1", "" }) do
  refused("seed", project.generate, project, "grove", seed)
end
refused("NUL", project.generate, project, "grove\0more", 0)
refused("colour", project.generate, project, "grove", 0, { colour = 1 })
refused("place", project.generate, project, "expedition", 0, { place = '"\\\n\0' })
refused("JSON", project.generate, project, "grove", 0, { set = { depth = 0 / 0 } })
refused("pack", undercroft.open, nil)
refused("damaged", undercroft.open, read("damaged.ucpack"))
project:close()
project:close()
refused("closed", project.presets, project)
