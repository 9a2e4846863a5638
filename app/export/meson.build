app_sources += files('render.c')
