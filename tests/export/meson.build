# Live sound is tested from inside, so these link the program without its main().
fs = import('fs')
program_parts = []
foreach source : app_sources
  if fs.name(source) != 'main.c'
    program_parts += source
  endif
endforeach
program_library = declare_dependency(
  link_with: static_library('program', objects: molten.extract_objects(program_parts)),
  dependencies: app_dependencies,
)

test_programs += {
  'export': [
    files('clips.c', 'formats.c', 'hearing.c', 'loops.c', 'nothing_lost.c', 'slices.c', 'soundtrack.c'),
    [program_library],
  ],
  'export-slow': [files('clips.c', 'long_jobs.c'), []],
}
