# These need no display and no terminal, so tests call them directly.
live_logic = files('cells.c', 'metronome.c', 'tty_input.c')

app_sources += live_logic + files(
  'feed.c',
  'file_watch.c',
  'keepsake.c',
  'keys.c',
  'loop.c',
  'notice.c',
  'recording.c',
  'screen.c',
  'terminal.c',
  'tty.c',
  'view.c',
  'window.c',
  'x11.c',
)
x11 = dependency('x11')
app_dependencies += [dependency('sdl2', include_type: 'system'), x11]

imgui = dependency('imgui', include_type: 'system', required: get_option('panel'))
fontconfig = dependency('fontconfig', required: get_option('panel'))
has_panel = imgui.found() and fontconfig.found() and add_languages('cpp', native: false, required: get_option('panel'))
panel_flag = declare_dependency(compile_args: '-DHAS_PANEL=@0@'.format(has_panel.to_int()))
app_dependencies += panel_flag
if has_panel
  app_sources += files('overlay.c', 'panel.c', 'raster.c', 'widgets.cpp', 'widgets_frame.cpp')
  app_dependencies += [imgui, fontconfig]
else
  app_sources += files('overlay_absent.c')
endif
