sources = files(
  'checkpoint.cc',
  'checkpoint_index.cc',
  'file_kind.cc',
  'format.cc',
  'graph_reader.cc',
  'inputs.cc',
  'loader.cc',
  'node_parts.cc',
  'profile_reader.cc',
  'run_meta_reader.cc',
  'summary.cc',
)
fuzzers = files('readers_fuzzer.cc')
