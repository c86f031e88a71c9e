sources = files(
  'annotations.cc',
  'collect.cc',
  'export.cc',
  'files.cc',
  'format.cc',
  'names.cc',
  'nesting.cc',
  'ops.cc',
  'timeline.cc',
  'work.cc',
)
fuzzers = files(
  'trace_fuzzer.cc',
)
