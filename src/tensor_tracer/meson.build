protos += ['tracer_partial', 'tracer_report']
sources += files(
  'diagnosis.cc',
  'discover.cc',
  'drift.cc',
  'elements.cc',
  'events.cc',
  'flags.cc',
  'format.cc',
  'lines.cc',
  'pictures.cc',
  'series.cc',
  'signature.cc',
  'sniff.cc',
  'stored.cc',
  'survey.cc',
  'tables.cc',
  'text_scanner.cc',
  'text_trace.cc',
  'trace.cc',
  'tracer_report.cc',
  'view.cc',
)
test_sources += files('format_test.cc')
fuzzers += files('events_fuzzer.cc', 'text_fuzzer.cc')
