opengl = dependency('opengl', required: false, disabler: true)
executable('nine_pass', 'nine_pass.c', dependencies: [egl, opengl, maths])
