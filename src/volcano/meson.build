library_sources += files(
  'coat.c',
  'crust.c',
  'ejecta.c',
  'flow.c',
  'loop.c',
  'measure.c',
  'picture.c',
  'poisson.c',
  'vents.c',
  'volcano.c',
)
foreach name : ['air', 'flow', 'melt', 'plain', 'plates', 'poisson', 'rock', 'tile', 'view']
  kernel_files += 'volcano/' + name
endforeach
