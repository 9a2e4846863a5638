library_sources += files(
  'backlog.c',
  'device.c',
  'gl.c',
  'gl_api.c',
  'gl_image.c',
  'gl_program.c',
  'gl_source.c',
  'gl_state.c',
  'tile_list.c',
)
library_sources += for_web ? files('no_cpu.c') : files('cpu.c', 'pool.c')
