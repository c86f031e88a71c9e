project(
  'tbforge',
  'cpp',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>=1.0',
  default_options: [
    'cpp_std=c++20',
    'debug=false',
    'optimization=2',
    'warning_level=2',
    'b_ndebug=true',
    # Library templates take most of the compile time, and a unity build instantiates them once for
    # many files. So names in anonymous namespaces must differ within their enclosing namespace.
    'unity=on',
    'unity_size=16',
  ],
)

subdir('plugin_meta/tbforge')
if get_option('wheel') and get_option('prebuilt') != ''
  subdir_done()
endif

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
if get_option('prefer_static')
  # Debian's static libedit needs this through libbsd, but pkg-config is not told.
  deps += cpp.find_library('md', static: true, required: false)
endif

# Each folder adds its own files to these lists.
protos = []
sources = []
test_sources = []
fuzzers = []

subdir('src')
subdir('plugin_meta')
subdir('proto')

includes = include_directories('.', 'src')
# protoc's files cannot share a translation unit.
schemas = static_library(
  'schemas',
  proto_sources + proto_headers,
  include_directories: includes,
  dependencies: deps,
  override_options: ['unity=off'],
)
core = static_library(
  'tbforge',
  sources + proto_headers,
  include_directories: includes,
  dependencies: deps,
  cpp_pch: 'src/pch/library.h',
)
core_dep = declare_dependency(
  link_with: [core, schemas],
  sources: proto_headers,
  include_directories: includes,
  dependencies: deps,
)

program = executable(
  'tbforge',
  'src/cli/main.cc',
  dependencies: core_dep,
  install: true,
  install_dir: program_dir,
)
subdir('plugin_meta/manual')

executable(
  'decode_benchmark',
  'src/xplane/decode_benchmark.cc',
  dependencies: core_dep,
  build_by_default: false,
)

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

  # ThreadSanitizer excludes the other sanitizers, so the pool is compiled again for it.
  executable(
    'worker_pool_tsan_test',
    files('src/base/worker_pool.cc', 'src/base/worker_pool_test.cc'),
    include_directories: includes,
    dependencies: [deps, gmock],
    cpp_args: ['-fno-sanitize=all', '-fsanitize=thread'],
    link_args: ['-fno-sanitize=all', '-fsanitize=thread'],
    build_by_default: false,
  )
endif

# Each is named after its folder and file, as in xplane-dump_fuzzer; see scripts/fuzz.
fs = import('fs')
foreach fuzzer : cpp.get_id() == 'clang' ? fuzzers : []
  executable(
    '@0@-@1@'.format(fs.name(fs.parent(fuzzer)), fs.stem(fuzzer)),
    fuzzer,
    dependencies: core_dep,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
