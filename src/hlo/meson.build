sources = files(
  'collective.cc',
  'config.cc',
  'cost.cc',
  'heap.cc',
  'module.cc',
  'peaks.cc',
  'print.cc',
  'products.cc',
  'shape.cc',
  'source.cc',
  'traffic.cc',
)
