protos += ['report']
sources += files(
  '../base/content.cc',
  '../base/publish.cc',
  'analyze.cc',
  'convert.cc',
  'discover.cc',
  'formats.cc',
  'manifest.cc',
  'measured.cc',
  'merge.cc',
  'names.cc',
  'output.cc',
  'store.cc',
  'trend.cc',
  'walk.cc',
)
