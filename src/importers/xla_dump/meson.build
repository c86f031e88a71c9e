sources = files(
  'files.cc',
  'format.cc',
  'partial.cc',
  'reader.cc',
)
fuzzers = files(
  'program_fuzzer.cc',
)
