live_support = files('display.c', 'session.c')
test_programs += {'live': [live_support + files('window.c'), dependency('x11')]}
