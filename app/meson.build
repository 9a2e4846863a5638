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
  'report.c',
  'scene_file.c',
  'stage.c',
  'trace.c',
)
app_dependencies = [molten_dep, egl, png, dependency('inih')]
subdir('export')
subdir('live')
