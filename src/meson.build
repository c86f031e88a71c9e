# A library for each folder of layers.txt, with its unit tests and fuzzers. The folder's own
# meson.build lists their files.
fs = import('fs')
libraries = {}
unit_tests = []
fuzzer_sources = []
hot_folders = [
  'analysis',
  'base',
  'capture',
  'chrome_trace',
  'compare',
  'export',
  'hlo',
  'kineto',
  'memory',
  'model',
  'numerics',
  'profile',
  'programs',
  'report',
  'rules',
  'sql',
  'store',
  'tensor_tracer',
  'tensorboard',
  'torch_snapshot',
  'xplane',
]
gmock = dependency('gmock_main', required: get_option('tests'))
if gmock.found()
  test_support = static_library(
    'testing',
    'testing/files.cc',
    dependencies: [common, gmock],
    cpp_args: '-DTBFORGE_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    build_by_default: false,
  )
endif

foreach line : fs.read('layers.txt').strip().split('\n')
  if line.startswith('#')
    continue
  endif
  folder = line.split(':')[0]
  name = fs.name(folder)
  used = [common]
  foreach other : line.split(':')[1].split()
    used += libraries[other]
  endforeach

  tests = []
  fuzzers = []
  subdir(folder)
  library = static_library(
    name,
    sources,
    dependencies: used,
    override_options: name in hot_folders ? [] : lightly_optimised,
  )
  libraries += {folder: declare_dependency(link_with: library, dependencies: used)}
  fuzzer_sources += fuzzers
  if gmock.found() and tests.length() > 0
    unit_tests += executable(
      name + '_test',
      tests,
      dependencies: [libraries[folder], gmock],
      link_with: test_support,
      override_options: ['optimization=0'],
      build_by_default: false,
    )
    test(name, unit_tests[-1], timeout: 600)
  endif
endforeach
if gmock.found()
  alias_target('unit_tests', unit_tests)
endif
