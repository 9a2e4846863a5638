subdir('standalone')
subdir('fuzz')

# The reference page is generated, and `make docs` brings it up to date.
settings_page = custom_target(
  output: 'settings.md',
  command: executable('settings-page', '../tools/settings_page.c', dependencies: molten_dep),
  capture: true,
)
test('docs/settings.md is as `make docs` writes it', find_program('diff'),
  args: ['-u', files('../docs/settings.md'), settings_page],
  suite: 'quick',
)

criterion = dependency('criterion', required: false)
glslang = find_program('glslangValidator', required: false)
if not criterion.found() or not glslang.found()
  test('the other tests need Criterion and glslangValidator', find_program('false'), suite: 'quick')
  subdir_done()
endif

test_support = declare_dependency(
  link_with: static_library('support',
    files('support/picture.c', 'support/scenes.c', 'support/shell.c') + headless_gl_source,
    c_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
             '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())],
    include_directories: [app_include, library_include, include_directories('.')],
    dependencies: [criterion, molten_dep, egl, png],
  ),
  include_directories: [app_include, library_include, include_directories('.')],
  dependencies: [criterion, molten_dep, egl, png],
)

# Each folder adds its programs, as NAME: [sources, dependencies]. A name that ends in -slow is left to `make test-all`.
test_programs = {}
foreach folder : ['library', 'program', 'export', 'live']
  subdir(folder)
endforeach

foreach name, parts : test_programs
  test(name, executable('test-' + name, parts[0], dependencies: [test_support, parts[1]]),
    args: ['--jobs', '2'],
    depends: [molten, scarce_molten],
    suite: name.endswith('-slow') ? 'slow' : 'quick',
    is_parallel: false,
    timeout: 900,
  )
endforeach

# Drivers forgive what WebGL does not, so each kernel file must also pass as strict GLSL ES 3.00.
foreach name, shader : kernel_shaders
  test('glsl ' + name, glslang, args: shader, suite: 'quick')
endforeach
