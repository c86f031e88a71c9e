# The manual page and the shell completions, which the program prints itself.
if get_option('wheel') or not meson.can_run_host_binaries()
  subdir_done()
endif

share = get_option('datadir')
foreach file : [
  ['tbforge.1', ['manual'], get_option('mandir') / 'man1'],
  ['tbforge', ['completion', 'bash'], share / 'bash-completion/completions'],
  ['_tbforge', ['completion', 'zsh'], share / 'zsh/site-functions'],
  ['tbforge.fish', ['completion', 'fish'], share / 'fish/vendor_completions.d'],
]
  custom_target(
    'manual_' + file[0],
    output: file[0],
    command: [program, file[1]],
    capture: true,
    install: true,
    install_dir: file[2],
  )
endforeach
