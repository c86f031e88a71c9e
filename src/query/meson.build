sources = files(
  'advise.cc',
  'help.cc',
  'hierarchy.cc',
  'json_writer.cc',
  'notes.cc',
  'pprof_writer.cc',
  'result.cc',
  'session.cc',
  'settings.cc',
  'text_writer.cc',
  'timeline_writer.cc',
)
fuzzers = files('settings_fuzzer.cc')
