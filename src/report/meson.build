sources = files(
  'format.cc',
  'op_tables.cc',
  'options.cc',
  'quantity.cc',
  'report.cc',
  'rule.cc',
  'scope.cc',
  'table.cc',
  'topics.cc',
)
tests = files(
  'rule_test.cc',
  'scope_test.cc',
  'table_test.cc',
)
