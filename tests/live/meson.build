live_support = files('display.c', 'session.c')
test_programs += {
  'live': [
    live_support + live_logic + files('../../app/report.c', 'backdrop.c', 'logic.c', 'scripts.c', 'terminal.c', 'window.c'),
    [x11, panel_flag],
  ],
  'desktop-slow': [live_support + files('desktop_slow.c'), x11],
}
