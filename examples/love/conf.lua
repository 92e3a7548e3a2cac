function love.conf(config)
  config.window.title = "Undercroft"
  config.window.width = 960
  config.window.height = 640
  config.window.resizable = true
  config.modules.audio = false
end
