# `protos` holds the stems of the schemas in this folder; each becomes "proto/<stem>.pb.h".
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
