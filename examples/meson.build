# A project of its own, which uses an installed Molten: meson setup build-examples examples
project('molten-examples', 'c', default_options: ['c_std=c17', 'warning_level=2'])

molten = dependency('molten')
executable('pixels', 'pixels.c', dependencies: molten)

window_system = [dependency('sdl2', required: false, disabler: true), dependency('gl', required: false, disabler: true)]
executable('window', 'window.c', dependencies: [molten, window_system])
