protos += ['event', 'graph', 'tensor']
sources += files('format.cc', 'report.cc', 'table.cc')
test_sources += files('table_test.cc')
