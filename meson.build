project(
  'tbforge',
  'cpp',
  version: '0.3.0',
  license: 'Apache-2.0',
  meson_version: '>=1.0',
  default_options: [
    'cpp_std=c++20',
    'debug=false',
    'optimization=2',
    'warning_level=2',
    'b_ndebug=true',
    'b_staticpic=false',
    # Library templates take most of the compile time, and a unity build instantiates them once for
    # a folder's files. So names in anonymous namespaces must differ within one folder.
    'unity=on',
    'unity_size=32',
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

# By default GCC collects its garbage from 128 MB on, which takes a tenth of a unity file's time.
if cpp.get_id() == 'gcc'
  add_project_arguments('--param=ggc-min-heapsize=800000', language: 'cpp')
  # At -O2 it stops inlining early in a unity file, and leaves even simple loops unvectorised.
  add_project_arguments(
    '--param=inline-unit-growth=100',
    '--param=max-inline-insns-auto=30',
    '-fvect-cost-model=dynamic',
    language: 'cpp',
  )
endif

# Code that does not run for each event or row is compiled a quarter faster this way.
lightly_optimised = get_option('optimization') == '2' ? ['optimization=1'] : []

# Output is redone when the build id changes; see src/base/build_id.h.
add_project_link_arguments('-Wl,--build-id', language: 'cpp')

deps = [dependency('threads')]
foreach name : [
  'absl_btree',
  'absl_flat_hash_map',
  'absl_flat_hash_set',
  'absl_statusor',
  'absl_str_format',
  'absl_strings',
  'absl_time',
  'icu-uc',
  'libdeflate',
  'libedit',
  'libpng',
  'libzstd',
  'protobuf',
  're2',
  'zlib',
]
  deps += dependency(name)
endforeach
deps += dependency('sqlite3', version: '>=3.38')
if get_option('prefer_static')
  # Debian's static libedit needs this through libbsd, but pkg-config is not told.
  deps += cpp.find_library('md', static: true, required: false)
endif

# The build for quick edits reads the libraries' headers once, and links with mold if that is there.
if get_option('unity') == 'off' and cpp.get_id() == 'gcc'
  precompiled = custom_target(
    input: 'src/testing/precompiled.h',
    output: 'precompiled.h.gch',
    command: [
      cpp.cmd_array(),
      ['-std=c++20', '-pthread', '-fwrapv', '-D_FILE_OFFSET_BITS=64', '-DNOMINMAX'],
      ['-x', 'c++-header', '@INPUT@', '-o', '@OUTPUT@'],
    ],
  )
  # Meson makes every file wait for a generated header.
  precompiled_header = custom_target(
    input: 'src/testing/precompiled.h',
    output: 'precompiled.h',
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    depends: precompiled,
  )
  deps += declare_dependency(
    sources: precompiled_header,
    compile_args: ['-include', 'precompiled.h'],
    link_args: cpp.get_supported_link_arguments('-fuse-ld=mold'),
  )
endif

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
common = declare_dependency(
  link_with: schemas,
  sources: proto_headers,
  include_directories: includes,
  dependencies: deps,
)
subdir('plugin_meta')
subdir('src')

program = executable(
  'tbforge',
  'src/cli/main.cc',
  dependencies: libraries['cli'],
  link_args: get_option('prefer_static') ? ['-static-libstdc++', '-static-libgcc'] : [],
  install: true,
  install_dir: program_dir,
)
subdir('plugin_meta/manual')

# For the wheel of scripts/package: it needs no library, not even the C library.
executable(
  'tbforge_static',
  'src/cli/main.cc',
  dependencies: libraries['cli'],
  link_args: ['-static-pie', '-s'],
  build_by_default: false,
)

foreach name : ['decode_benchmark', 'replay_benchmark']
  executable(
    name,
    'src/importers/xplane/@0@.cc'.format(name),
    dependencies: libraries['importers/xplane'],
    build_by_default: false,
  )
endforeach

# Running the fuzzers takes Clang, but scripts/test sees to it that they compile.
static_library(
  'fuzzers',
  fuzzer_sources,
  dependencies: libraries['cli'],
  override_options: ['unity=off'],
  build_by_default: false,
)

# Each fuzzer is named after its folder and file, as in xplane-dump_fuzzer; see scripts/fuzz.
foreach fuzzer : cpp.get_id() == 'clang' ? fuzzer_sources : []
  executable(
    '@0@-@1@'.format(fs.name(fs.parent(fuzzer)), fs.stem(fuzzer)),
    fuzzer,
    dependencies: libraries['cli'],
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
