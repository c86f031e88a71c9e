sources = files(
  'classify.cc',
  'discover.cc',
  'elements.cc',
  'events.cc',
  'flags.cc',
  'format.cc',
  'interpret.cc',
  'lines.cc',
  'op_advice.cc',
  'sniff.cc',
  'text_scanner.cc',
  'text_trace.cc',
  'tracer_report.cc',
)
tests = files(
  'format_test.cc',
)
fuzzers = files(
  'events_fuzzer.cc',
  'text_fuzzer.cc',
)
