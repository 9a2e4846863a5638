library_sources += files(
  'command.c',
  'loop.c',
  'output.c',
  'pace.c',
  'pointer.c',
  'presets.c',
  'recipe.c',
  'scene.c',
  'settings.c',
  'settings_table.c',
)
