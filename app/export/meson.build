app_sources += files('dance.c', 'ear.c', 'ffmpeg.c', 'render.c', 'sound.c')
