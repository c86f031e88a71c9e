# The Python package. Sets `program_dir`, where the program is installed.
program_dir = get_option('bindir')
if not get_option('wheel')
  subdir_done()
endif

python = import('python').find_installation(pure: false)
program_dir = python.get_install_dir() / 'tbforge' / 'bin'

python.install_sources(
  '__init__.py',
  '__main__.py',
  '_api.py',
  '_location.py',
  '_program.py',
  '_results.py',
  'plugin/__init__.py',
  'plugin/routes.py',
  'plugin/static/LICENSES.txt',
  'plugin/static/index.js',
  'py.typed',
  subdir: 'tbforge',
  preserve_path: true,
)

if get_option('prebuilt') != ''
  install_data(get_option('prebuilt'), rename: 'tbforge', install_dir: program_dir)
endif
