sources = files(
  'facts.cc',
  'findings.cc',
  'memory.cc',
  'present.cc',
)
