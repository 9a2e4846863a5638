test_programs += {
  'library': [files('clock.c', 'flows.c', 'gestures.c', 'gl_device.c', 'hosts.c', 'lamp_model.c', 'lamp_picture.c',
                    'looks.c', 'loops.c', 'paths.c', 'projection.c', 'published.c'), []],
  'library-slow': [files('flows_in_full.c', 'long_runs.c', 'published.c'), []],
}
