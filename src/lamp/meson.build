library_sources += files(
  'physics.c',
  'spawn.c',
)
