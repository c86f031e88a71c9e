sources += files(
  'content.cc',
  'crc32c.cc',
  'diagnostics.cc',
  'gzip.cc',
  'heap.cc',
  'mapped_file.cc',
  'publish.cc',
  'records.cc',
  'text.cc',
  'text_file.cc',
  'units.cc',
  'worker_pool.cc',
)
test_sources += files(
  'mapped_file_test.cc',
  'records_test.cc',
  'text_test.cc',
  'wire_test.cc',
  'worker_pool_test.cc',
)
