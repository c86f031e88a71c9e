sources += files(
  'arguments.cc',
  'command.cc',
  'commands.cc',
  'convert.cc',
  'map.cc',
  'report.cc',
  'shared.cc',
  'summary.cc',
)
