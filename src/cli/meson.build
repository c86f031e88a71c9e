sources += files('arguments.cc', 'command.cc', 'commands.cc', 'report.cc', 'shared.cc')
