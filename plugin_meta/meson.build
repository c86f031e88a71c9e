# The tag catalogue and the charts' font are compiled into the program.
embedded = custom_target(
  'embedded',
  input: files(
    'font/DejaVuSans-Latin1.ttf',
    'catalogue/xplane.textproto',
    'catalogue/tensor_tracer.textproto',
    'catalogue/tfprof.textproto',
    'catalogue/hlo_profile.textproto',
    'catalogue/common.textproto',
  ),
  output: 'embedded.cc',
  command: ['sh', files('embed.sh'), find_program('protoc'), meson.project_source_root(), '@INPUT@'],
  depend_files: files('../proto/catalogue.proto'),
  capture: true,
)
