egl = dependency('egl')
png = dependency('libpng')
app_include = include_directories('.')
headless_gl_source = files('headless_gl.c')

app_sources = files(
  'headless_gl.c',
  'bench.c',
  'interrupt.c',
  'main.c',
  'options.c',
  'output_file.c',
  'png_file.c',
  'pointer.c',
  'render.c',
  'report.c',
  'scene_file.c',
  'screen.c',
  'stage.c',
  'trace.c',
  'window.c',
)
app_dependencies = [molten_dep, egl, png, dependency('inih'), dependency('sdl2', include_type: 'system')]
