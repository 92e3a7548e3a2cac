-- Draws the art of a map file, as docs/formats.md describes it.

local bit = require("bit")

local ACROSS, DOWN, DIAGONAL, NUMBER = 0x80000000, 0x40000000, 0x20000000, 0x1fffffff

local Art = {}
Art.__index = Art

local function has(tile, flip)
  return bit.band(tile, flip) ~= 0
end

-- Adds a picture of a sheet to a batch, on a cell, with a tile's flips.
local function add(batch, sheet, side, number, x, y, flips)
  local stride = side + sheet.spacing
  local left = sheet.margin + number % sheet.columns * stride
  local top = sheet.margin + math.floor(number / sheet.columns) * stride
  local quad = love.graphics.newQuad(left, top, side, side, batch:getTexture():getDimensions())
  local angle, across, down = 0, has(flips, ACROSS) and -1 or 1, has(flips, DOWN) and -1 or 1
  if has(flips, DIAGONAL) then angle, across, down = math.pi / 2, down, -across end
  batch:add(quad, (x + 0.5) * side, (y + 0.5) * side, angle, across, down, side / 2, side / 2)
end

function Art.new(project, map)
  local side, sheets, images = map.art.tile_size, {}, {}
  for index, sheet in ipairs(map.art.sheets) do
    sheets[index - 1] = sheet
    images[index - 1] = love.graphics.newImage(love.filesystem.newFileData(project:sheet(sheet.image), "sheet.png"))
  end

  local below, overhead = {}, {}
  for _, layer in ipairs(map.art.layers) do
    local batch = love.graphics.newSpriteBatch(images[layer.sheet])
    batch:setColor(1, 1, 1, layer.opacity)
    for index, tile in ipairs(layer.tiles) do
      local x, y = (index - 1) % map.width, math.floor((index - 1) / map.width)
      if tile ~= 0 then add(batch, sheets[layer.sheet], side, bit.band(tile, NUMBER) - 1, x, y, tile) end
    end
    table.insert(layer.overhead and overhead or below, batch)
  end

  for _, figure in ipairs(map.art.figures) do
    local sheet, left, top, width, height = sheets[figure.sheet], unpack(figure.bounds)
    local batch = love.graphics.newSpriteBatch(images[figure.sheet], width * height)
    for y = 0, height - 1 do
      for x = 0, width - 1 do
        add(batch, sheet, side, figure.number + y * sheet.columns + x, left + x, top + y, 0)
      end
    end
    table.insert(below, batch)
  end
  return setmetatable({ below = below, overhead = overhead }, Art)
end

local function draw(batches)
  love.graphics.setColor(1, 1, 1)
  for _, batch in ipairs(batches) do love.graphics.draw(batch) end
end

-- The layers that are not overhead, and then the figures.
function Art:draw_below()
  draw(self.below)
end

function Art:draw_overhead()
  draw(self.overhead)
end

return Art
