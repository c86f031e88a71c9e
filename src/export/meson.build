sources += files('data.cc', 'markdown.cc', 'text.cc', 'wording.cc')
