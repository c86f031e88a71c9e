sources = files(
  'analyze.cc',
  'convert.cc',
  'discover.cc',
  'manifest.cc',
  'measured.cc',
  'merge.cc',
  'names.cc',
  'numbering.cc',
  'output.cc',
  'store.cc',
  'stored_options.cc',
  'trend.cc',
  'walk.cc',
)
tests = files('output_test.cc')
fuzzers = files('store_fuzzer.cc')
