sources += files('analyze.cc', 'discover.cc', 'formats.cc', 'names.cc', 'walk.cc')
