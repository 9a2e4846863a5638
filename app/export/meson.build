app_sources += files(
  'clip.c',
  'conveyor.c',
  'dance.c',
  'ear.c',
  'encoder.c',
  'ffmpeg.c',
  'format.c',
  'progress.c',
  'raw_file.c',
  'render.c',
  'seam.c',
  'sound.c',
)
app_dependencies += threads
