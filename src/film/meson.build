library_sources += files(
  'look.c',
)
kernel_files += ['film/film']
