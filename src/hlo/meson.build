sources = files(
  'collective.cc',
  'config.cc',
  'cost.cc',
  'heap.cc',
  'kernel_alignment.cc',
  'kernel_schedule.cc',
  'module.cc',
  'module_reader.cc',
  'peaks.cc',
  'print.cc',
  'products.cc',
  'shape.cc',
  'source.cc',
  'text/attributes.cc',
  'text/buffers_text.cc',
  'text/module_text.cc',
  'traffic.cc',
)
tests = files(
  'cost_test.cc',
  'module_test.cc',
)
