sources = files(
  'csv.cc',
  'json.cc',
  'markdown.cc',
  'text.cc',
  'trace.cc',
  'trace_json.cc',
  'trace_layout.cc',
  'trace_perfetto.cc',
  'wording.cc',
  'writers.cc',
)
