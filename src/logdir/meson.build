protos += ['report']
sources += files(
  'analyze.cc',
  'convert.cc',
  'discover.cc',
  'formats.cc',
  'manifest.cc',
  'measured.cc',
  'merge.cc',
  'names.cc',
  'numbering.cc',
  'output.cc',
  'store.cc',
  'trend.cc',
  'walk.cc',
)
fuzzers += files('store_fuzzer.cc')
