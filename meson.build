project(
  'tbforge',
  'cpp',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2', 'b_ndebug=if-release'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  # Designated initialisers may leave fields at their defaults.
  '-Wno-missing-field-initializers',
  # Sums of times from a damaged file may overflow. That gives nonsense, but must stay defined.
  '-fwrapv',
  '-DTBFORGE_VERSION="@0@"'.format(meson.project_version()),
  language: 'cpp',
)

deps = [dependency('threads')]
foreach name : [
  'absl_btree',
  'absl_flat_hash_map',
  'absl_flat_hash_set',
  'absl_statusor',
  'absl_str_format',
  'absl_strings',
  'absl_time',
  'libedit',
  'libpng',
  'protobuf',
  're2',
  'zlib',
]
  deps += dependency(name)
endforeach

# Each folder adds its own files to these lists.
protos = []
sources = []
test_sources = []
fuzzers = []

subdir('src')
subdir('plugin_meta')
subdir('proto')

includes = include_directories('.', 'src')
core = static_library(
  'tbforge',
  sources + proto_headers,
  include_directories: includes,
  dependencies: deps,
  cpp_pch: 'src/pch/library.h',
)
core_dep = declare_dependency(
  link_with: core,
  sources: proto_headers,
  include_directories: includes,
  dependencies: deps,
)

executable('tbforge', 'src/cli/main.cc', dependencies: core_dep, install: true)

gmock = dependency('gmock_main', required: get_option('tests'))
if gmock.found()
  unit_tests = executable(
    'unit_tests',
    test_sources + files('src/testing/files.cc'),
    dependencies: [core_dep, gmock],
    cpp_pch: 'src/pch/tests.h',
    cpp_args: '-DTBFORGE_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    override_options: ['optimization=0'],
    build_by_default: false,
  )
  test('unit', unit_tests, timeout: 600)
endif
