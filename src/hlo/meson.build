sources = files('module.cc')
