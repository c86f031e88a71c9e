protos += ['pprof']
sources += files(
  '../cli/query.cc',
  '../cli/query_input.cc',
  '../cli/query_prompt.cc',
  'advise.cc',
  'cost_graph.cc',
  'help.cc',
  'hierarchy.cc',
  'json_writer.cc',
  'model_graph.cc',
  'modern_graph.cc',
  'op_summary.cc',
  'pprof_writer.cc',
  'result.cc',
  'session.cc',
  'settings.cc',
  'tensor_value.cc',
  'text_writer.cc',
  'timeline_writer.cc',
)
fuzzers += files('settings_fuzzer.cc')
