sources = files(
  'clock.cc',
  'dump.cc',
  'format.cc',
  'graphs.cc',
  'interpret.cc',
  'reader.cc',
  'sites.cc',
  'step.cc',
  'values.cc',
)
fuzzers = files(
  'reader_fuzzer.cc',
)
