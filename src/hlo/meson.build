sources = files(
  'kernel_alignment.cc',
  'kernel_schedule.cc',
  'module.cc',
)
