sources += files(
  '../cli/check.cc',
  '../cli/diff.cc',
  'check.cc',
  'diff.cc',
  'limits.cc',
  'matching.cc',
  'measurement.cc',
  'op_changes.cc',
)

# The trace command.
protos += 'perfetto'
sources += files(
  '../cli/trace.cc',
  '../export/trace.cc',
  '../export/trace_json.cc',
  '../export/trace_layout.cc',
  '../export/trace_perfetto.cc',
  '../xplane/trace/export.cc',
  '../xplane/trace/flows.cc',
  '../xplane/trace/slices.cc',
)
