sources = files(
  'accounting.cc',
  'cost_graph.cc',
  'findings.cc',
  'format.cc',
  'lines.cc',
  'log_reader.cc',
  'summary.cc',
)
fuzzers = files('log_reader_fuzzer.cc')
