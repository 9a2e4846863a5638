library_sources += files('lamp.c', 'loop.c', 'physics.c', 'picture.c', 'pose.c', 'spawn.c', 'wax.c')
kernel_files += ['lamp/bottle', 'lamp/light', 'lamp/room']
