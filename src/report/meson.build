protos += ['event', 'graph', 'tensor']
sources += files('format.cc', 'report.cc', 'scope.cc', 'table.cc', 'topics.cc')
test_sources += files('scope_test.cc', 'table_test.cc')
