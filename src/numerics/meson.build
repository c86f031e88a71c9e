sources = files(
  'derive.cc',
  'diagnosis.cc',
  'drift.cc',
  'partial.cc',
  'pictures.cc',
  'series.cc',
  'signature.cc',
  'stored.cc',
  'survey.cc',
  'tables.cc',
  'trace.cc',
  'view.cc',
)
