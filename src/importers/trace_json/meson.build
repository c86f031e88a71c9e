sources = files(
  'format.cc',
  'rebuild.cc',
)
fuzzers = files(
  'rebuild_fuzzer.cc',
)
