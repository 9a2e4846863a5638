library_include = [public_include, include_directories('.')]

library_sources = files('base/base.c', 'base/text.c')
kernel_files = []
foreach layer : ['device', 'film', 'lamp', 'volcano', 'scene']
  subdir(layer)
endforeach

instruction_sets = {'portable': []}
if for_web
  instruction_sets = {'described': ['-DLANES_GPU_ONLY']}
elif host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-DLANES_AVX2', '-mavx2', '-mfma'],
    'avx512': ['-DLANES_AVX512', '-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma'],
  }
endif

# -std=c17 would turn fused multiply-add off. Tracking variables through all the inlining doubles the build time.
kernel_args = ['-ffp-contract=fast', '-fno-math-errno', '-fno-trapping-math', '-g1']

# Each kernel file is compiled once for each instruction set, and expanded once into GLSL.
embed_glsl = [python, files('../tools/embed_glsl.py')]
kernel_objects = []
kernel_shaders = {}
all_shaders = []
foreach path : kernel_files
  name = path.underscorify()
  source = files(path + '.kernel.c')
  shader = custom_target(name + '_glsl',
    input: source,
    output: name + '.frag',
    depfile: name + '.d',
    command: [embed_glsl, 'expand', '@INPUT@', meson.current_source_dir(), '@OUTPUT@', '@DEPFILE@', cc.cmd_array()],
  )
  kernel_shaders += {name: shader}
  all_shaders += shader
  foreach set, flags : instruction_sets
    kernel_objects += static_library(name + '_' + set, source,
      c_args: kernel_args + flags,
      include_directories: library_include,
      gnu_symbol_visibility: 'hidden',
      build_by_default: false,
    ).extract_all_objects(recursive: false)
  endforeach
endforeach

library_sources += custom_target('kernels_glsl',
  input: all_shaders,
  output: 'kernels_glsl.c',
  command: [embed_glsl, 'pack', for_web ? 'short' : 'readable', '@OUTPUT@', '@INPUT@'],
)

library_parts = {
  'sources': library_sources,
  'objects': kernel_objects,
  'c_args': '-DMOLTEN_VERSION="@0@"'.format(meson.project_version()),
  'include_directories': library_include,
  'dependencies': [maths, threads],
  'gnu_symbol_visibility': 'hidden',
}
if for_web
  static_molten = static_library('molten', kwargs: library_parts)
else
  libmolten = both_libraries('molten', kwargs: library_parts, version: meson.project_version(), install: true)
  static_molten = libmolten.get_static_lib()
  install_headers('../include/molten/molten.h', subdir: 'molten')
  import('pkgconfig').generate(libmolten, description: 'Real-time lava: a volcano and a lava lamp')
endif

molten_dep = declare_dependency(
  link_with: static_molten,
  include_directories: public_include,
  dependencies: [maths, threads],
)
meson.override_dependency('molten', molten_dep)
