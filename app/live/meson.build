app_sources += files('screen.c', 'window.c')
app_dependencies += dependency('sdl2', include_type: 'system')
