library_include = [public_include, include_directories('.')]

library_sources = files('base/base.c', 'base/text.c')
kernel_files = []
foreach layer : ['device', 'film', 'lamp', 'volcano', 'scene']
  subdir(layer)
endforeach

instruction_sets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-DLANES_AVX2', '-mavx2', '-mfma'],
    'avx512': ['-DLANES_AVX512', '-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma'],
  }
endif

# -std=c17 would turn fused multiply-add off. Tracking variables through all the inlining doubles the build time.
kernel_args = ['-ffp-contract=fast', '-fno-math-errno', '-fno-trapping-math', '-g1']

# Each kernel file is compiled once for each instruction set, and expanded once into GLSL.
kernel_objects = []
kernel_shaders = {}
foreach path : kernel_files
  name = path.underscorify()
  source = files(path + '.kernel.c')
  glsl = custom_target(name + '_glsl',
    input: [files('../tools/embed_glsl.py'), source],
    output: [name + '_glsl.c', name + '.frag'],
    depfile: name + '.d',
    command: [python, '@INPUT0@', name + '_glsl', '@INPUT1@', meson.current_source_dir(), '@OUTPUT0@', '@OUTPUT1@',
              '@DEPFILE@', cc.cmd_array()],
  )
  library_sources += glsl[0]
  kernel_shaders += {name: glsl[1]}
  foreach set, flags : instruction_sets
    kernel_objects += static_library(name + '_' + set, source,
      c_args: kernel_args + flags + ['-DKERNEL_GLSL=' + name + '_glsl'],
      include_directories: library_include,
      gnu_symbol_visibility: 'hidden',
      build_by_default: false,
    ).extract_all_objects(recursive: false)
  endforeach
endforeach

libmolten = both_libraries('molten', library_sources,
  objects: kernel_objects,
  c_args: '-DMOLTEN_VERSION="@0@"'.format(meson.project_version()),
  include_directories: library_include,
  dependencies: [maths, threads],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
install_headers('../include/molten/molten.h', subdir: 'molten')
import('pkgconfig').generate(libmolten, description: 'Real-time lava: a volcano and a lava lamp')

molten_dep = declare_dependency(
  link_with: libmolten.get_static_lib(),
  include_directories: public_include,
  dependencies: [maths, threads],
)
meson.override_dependency('molten', molten_dep)
