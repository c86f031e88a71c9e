sources = files(
  'compilations.cc',
  'doubts.cc',
  'facts.cc',
  'hosts.cc',
  'kernels.cc',
  'op_waste.cc',
  'ops.cc',
  'slow_kernels.cc',
  'stalls.cc',
  'steps.cc',
  'verdict.cc',
)
