sources = files(
  'chunk.cc',
  'event.cc',
  'json.cc',
  'mend.cc',
  'reader.cc',
)
