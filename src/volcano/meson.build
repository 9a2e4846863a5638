library_sources += files(
  'ejecta.c',
  'flow.c',
  'measure.c',
  'poisson.c',
  'vents.c',
  'volcano.c',
)
kernel_files += ['volcano/flow', 'volcano/plain', 'volcano/poisson', 'volcano/view']
