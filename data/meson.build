share = get_option('datadir')
install_man('molten.6')
install_data('molten.bash', rename: 'molten', install_dir: share / 'bash-completion/completions')
install_data('molten.desktop', install_dir: share / 'applications')
install_data('../web/demo/icon.svg', rename: 'molten.svg', install_dir: share / 'icons/hicolor/scalable/apps')
install_data('molten.xml', install_dir: share / 'xscreensaver/config')
foreach page : ['usage', 'settings', 'desktop', 'clips', 'embedding']
  install_data('../docs' / page + '.md', install_dir: share / 'doc/molten')
endforeach
