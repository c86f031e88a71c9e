# Each schema becomes "proto/<stem>.pb.h". Those that are never read as text or JSON are for the lite
# runtime, since protobuf parses the descriptors of all others whenever the program starts.
protos = [
  'catalogue',
  'conversion',
  'debugger_v2',
  'event',
  'graph',
  'hlo',
  'hlo_profile',
  'memory',
  'op_store',
  'perfetto',
  'pprof',
  'profile_partial',
  'profile_v2',
  'program',
  'report',
  'step_trace',
  'step_graph',
  'tensor',
  'tf_functions',
  'tfprof',
  'timeline_extract',
  'trace_outline',
  'tracer_partial',
  'tracer_report',
  'xplane',
]
protoc = find_program('protoc')
proto_sources = []
proto_headers = []
foreach stem : protos
  generated = custom_target(
    stem + '_proto',
    input: stem + '.proto',
    output: [stem + '.pb.cc', stem + '.pb.h'],
    command: [protoc, '--proto_path=@SOURCE_ROOT@', '--cpp_out=@BUILD_ROOT@', '@SOURCE_ROOT@/proto/@PLAINNAME@'],
  )
  proto_sources += generated[0]
  proto_headers += generated[1]
endforeach
