test_programs += {
  'program': [
    files('bad_input.c', 'commands.c', 'limits.c', 'properties.c', 'scene_files.c', 'trace.c') + fuzz_targets,
    inih,
  ],
  'program-slow': [files('long_files.c'), []],
}

# In these two, allocations fail on request.
scarce_memory = declare_dependency(
  sources: files('scarcity.c'),
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strndup,--wrap=open_memstream',
)
scarce_molten = executable('molten-scarce',
  objects: molten.extract_all_objects(recursive: false),
  dependencies: [app_dependencies, scarce_memory],
  link_language: has_panel ? 'cpp' : 'c',
)
test_programs += {'memory': [files('out_of_memory.c'), scarce_memory]}
