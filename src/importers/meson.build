sources = files('formats.cc')
