fuzz_targets = files('targets.c', '../../app/report.c', '../../app/scene_file.c')
inih = dependency('inih')

if get_option('b_sanitize') != 'none' and cc.get_id() == 'clang'
  foreach target : ['scene_file', 'commands', 'settings']
    executable(target, fuzz_targets, 'main.c',
      link_args: ['-fsanitize=fuzzer', '-Wl,--defsym=fuzz_target=fuzz_' + target],
      include_directories: app_include,
      dependencies: [molten_dep, inih],
    )
  endforeach
endif
