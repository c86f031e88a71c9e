sources += files(
  'arguments.cc',
  'command.cc',
  'commands.cc',
  'convert.cc',
  'manual.cc',
  'map.cc',
  'report.cc',
  'shared.cc',
  'summary.cc',
)
