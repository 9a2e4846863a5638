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
foreach name : ['advect', 'air', 'diffuse', 'melt', 'plain', 'plates', 'poisson', 'project', 'rock', 'start', 'survey', 'tile',
                'view']
  kernel_files += 'volcano/' + name
endforeach
