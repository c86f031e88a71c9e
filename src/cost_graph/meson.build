sources = files(
  'cost_graph.cc',
  'model_graph.cc',
  'op_graph.cc',
  'op_summary.cc',
  'tensor_value.cc',
)
