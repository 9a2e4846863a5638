project('molten', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'warning_level=2', 'optimization=2', 'debug=true'],
)

cc = meson.get_compiler('c')
python = find_program('python3')
add_project_arguments('-D_GNU_SOURCE', '-Wconversion', '-Wshadow', '-Wno-missing-field-initializers', language: 'c')

maths = cc.find_library('m')
for_web = host_machine.system() == 'emscripten'
threads = for_web ? [] : dependency('threads')
public_include = include_directories('include')

subdir('src')
if for_web
  subdir('web')
elif meson.is_subproject()
  subdir_done()
elif get_option('app')
  subdir('app')
  molten = executable('molten', app_sources,
    include_directories: app_include,
    dependencies: app_dependencies,
    install: true,
  )
  alias_target('product', molten, sealed_molten, shared_molten)
  subdir('bench')
  subdir('data')
  subdir('tests')
else
  subdir('tests/standalone')
endif
