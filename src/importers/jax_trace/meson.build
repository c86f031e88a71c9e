sources = files(
  'format.cc',
  'interpret.cc',
  'reader.cc',
)
fuzzers = files(
  'reader_fuzzer.cc',
)
