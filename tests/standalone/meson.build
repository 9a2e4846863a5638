# These need only the library, so they also run cross-built or under ThreadSanitizer, where Criterion does not.
executable('kernels', 'kernels.c', dependencies: molten_dep)
test('threads', executable('threads', 'threads.c', dependencies: molten_dep), suite: 'quick', timeout: 900)
