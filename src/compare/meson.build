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
