library_sources += files(
  'cpu.c',
  'device.c',
  'gl.c',
  'gl_api.c',
  'gl_program.c',
  'gl_state.c',
  'pool.c',
  'tile_list.c',
)
