library_include = [public_include, include_directories('.')]
system = [maths, threads]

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

# A host's debug build would be far from real time, and objcopy cannot seal what waits for link-time optimisation.
library_options = ['b_lto=false'] + (meson.is_subproject() ? ['optimization=2'] : [])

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
      override_options: library_options,
      build_by_default: false,
    ).extract_all_objects(recursive: false)
  endforeach
endforeach

library_sources += custom_target('kernels_glsl',
  input: all_shaders,
  output: 'kernels_glsl.c',
  command: [embed_glsl, 'pack', for_web ? 'short' : 'readable', '@OUTPUT@', '@INPUT@'],
)

# The program and the tests link this, in which every function can be reached.
static_molten = static_library('molten_parts', library_sources,
  objects: kernel_objects,
  c_args: '-DMOLTEN_VERSION="@0@"'.format(meson.project_version()),
  include_directories: library_include,
  dependencies: system,
  gnu_symbol_visibility: 'hidden',
  override_options: library_options,
)
molten_dep = declare_dependency(link_with: static_molten, include_directories: public_include, dependencies: system)
if for_web
  subdir_done()
endif

# Visibility hides nothing in an archive, so a host's is one object in which only molten_* is global.
joined = custom_target(input: static_molten, output: 'joined.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '-Wl,--whole-archive', '@INPUT@'],
)
sealed = custom_target(input: joined, output: 'molten.o',
  command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=molten_*', '@INPUT@', '@OUTPUT@'],
)
for_hosts = {'sources': sealed, 'dependencies': system, 'link_language': 'c', 'install': not meson.is_subproject()}
sealed_molten = static_library('molten', kwargs: for_hosts)
meson.override_dependency('molten',
  declare_dependency(link_with: sealed_molten, include_directories: public_include, dependencies: system),
)
if not meson.is_subproject()
  shared_molten = shared_library('molten', kwargs: for_hosts, version: meson.project_version())
  install_headers('../include/molten/molten.h', subdir: 'molten')
  import('pkgconfig').generate(shared_molten,
    description: 'Real-time lava: a volcano and a lava lamp',
    libraries_private: system,
  )
endif
