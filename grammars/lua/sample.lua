-- A kitchen timer.
local clock = require("kitchen.clock")
local ok, bell = pcall(require, "bell")

local MAX_MINUTES <const> = 180

local Timer = {}
Timer.__index = Timer

--- Keeps a number in range.
local function clamp(minutes)
  return math.min(minutes, MAX_MINUTES)
end

function Timer.new(minutes)
  return setmetatable({ ends = clock.now() + clamp(minutes) * 60 }, Timer)
end

function Timer:left()
  local function whole(seconds) return seconds // 1 end
  return whole(self.ends - clock.now())
end

Timer.ring = function(self)
  if ok then bell.ring() end
end

local presets = {
  egg = function() return Timer.new(7) end,
  ["green tea"] = function()
    return Timer.new(2)
  end,
}

return { Timer = Timer, presets = presets }
