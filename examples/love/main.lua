-- Walk to the exit with the arrow keys, and the next seed's map is made.
--   love FOLDER [PRESET]

local undercroft = require("undercroft")
local Art = require("art")

local ZOOM = 2
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

local project, preset
local seed, map, walkable, art, hero

local function enter(new_seed)
  seed = new_seed
  map = project:generate(preset, seed, { art = true })
  walkable = undercroft.walkable(map)
  art = Art.new(project, map)
  hero = { x = map.start[1], y = map.start[2] }
  love.window.setTitle(("Undercroft: %s, seed %d"):format(preset, seed))
end

function love.load(arguments)
  love.graphics.setDefaultFilter("nearest")
  love.keyboard.setKeyRepeat(true)
  project = undercroft.open(assert(love.filesystem.read("game.ucpack")))
  preset = arguments[1] or project:presets()[1]
  enter(1)
end

function love.keypressed(key)
  if key == "escape" then return love.event.quit() end
  local step = STEPS[key]
  if not step then return end
  local x, y = hero.x + step[1], hero.y + step[2]
  if not (walkable[y] and walkable[y][x]) then return end
  hero = { x = x, y = y }
  for _, exit in ipairs(map.exits) do
    if exit.at[1] == x and exit.at[2] == y then return enter(seed + 1) end
  end
end

function love.draw()
  local side = map.art.tile_size
  local x, y = (hero.x + 0.5) * side, (hero.y + 0.5) * side
  love.graphics.translate(math.floor(love.graphics.getWidth() / 2), math.floor(love.graphics.getHeight() / 2))
  love.graphics.scale(ZOOM)
  love.graphics.translate(-x, -y)

  art:draw_below()
  love.graphics.setColor(0, 0, 0)
  love.graphics.circle("fill", x, y, side * 0.45)
  love.graphics.setColor(1, 0.85, 0.3)
  love.graphics.circle("fill", x, y, side * 0.35)
  art:draw_overhead()
end
