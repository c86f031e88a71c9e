# The Python package. Sets `program_dir`, where the program is installed.

# The program carries these too, and `tbforge record` lends them to the job's Python.
recorder_sources = files(
  '__init__.py',
  '_host.py',
  '_record.py',
  '_recorder/__init__.py',
  '_recorder/calls.py',
  '_recorder/channel.py',
  '_recorder/imports.py',
  '_recorder/job.py',
  '_recorder/keras_hooks.py',
  '_recorder/native_calls.py',
  '_recorder/patches.py',
  '_recorder/profiler.py',
  '_recorder/recorder.py',
  '_recorder/session.py',
  '_recorder/settings.py',
  '_recorder/sitecustomize.py',
  '_recorder/startup.py',
  '_recorder/steps.py',
  '_recorder/torch/__init__.py',
  '_recorder/torch/hooks.py',
  '_recorder/torch/layers.py',
  '_recorder/torch/marks.py',
  '_recorder/torch/memory.py',
  '_recorder/torch/merge.py',
  '_recorder/torch/nan.py',
  '_recorder/torch/profiler.py',
  '_recorder/xla/__init__.py',
  '_recorder/xla/jax_hooks.py',
  '_recorder/xla/jax_memory.py',
  '_recorder/xla/jax_profiler.py',
  '_recorder/xla/profiler.py',
  '_recorder/xla/tensorflow_profiler.py',
  'torch/__init__.py',
  'torch/_elements.py',
  'torch/_events.py',
  'torch/_moment.py',
  'torch/_observer.py',
  'torch/_places.py',
  'torch/_reach.py',
  'torch/_replay.py',
  'torch/_sandbox.py',
  'torch/_script.py',
  'torch/_step.py',
  'torch/_tape.py',
  'torch/_values.py',
  'torch/_watch.py',
)

program_dir = get_option('bindir')
if not get_option('wheel')
  subdir_done()
endif

python = import('python').find_installation(pure: false)
program_dir = python.get_install_dir() / 'tbforge' / 'bin'

python.install_sources(
  recorder_sources,
  '__main__.py',
  '_api.py',
  '_cluster/__init__.py',
  '_cluster/ask.py',
  '_cluster/cli.py',
  '_cluster/convert.py',
  '_cluster/copies.py',
  '_cluster/engines.py',
  '_cluster/ledger.py',
  '_cluster/looks.py',
  '_cluster/plan.py',
  '_cluster/query.py',
  '_cluster/read.py',
  '_cluster/reduce.py',
  '_cluster/shadow.py',
  '_cluster/storage.py',
  '_cluster/summary.py',
  '_location.py',
  '_program.py',
  '_recorder/block.py',
  '_results.py',
  'jax/__init__.py',
  'jax/_equations.py',
  'jax/_interpreter.py',
  'jax/_peaks.py',
  'jax/_program.py',
  'jax/_replay.py',
  'jax/_safety.py',
  'jax/_step.py',
  'plugin/__init__.py',
  'plugin/comparison.py',
  'plugin/routes.py',
  'plugin/static/LICENSES.txt',
  'plugin/static/index.js',
  'py.typed',
  subdir: 'tbforge',
  preserve_path: true,
)

# The program holds code of these libraries, so their notices go with it where the system has them.
foreach library : [
  'libabsl',
  'libbsd',
  'libc6',
  'libdeflate',
  'libedit',
  'libfast-float',
  'libicu',
  'libmd',
  'libncurses',
  'libpng',
  'libprotobuf',
  'libre2',
  'libsqlite3',
  'libstb',
  'libstdc++-' + meson.get_compiler('cpp').version().split('.')[0],
  'libxxhash',
  'libzstd',
  'rapidjson',
  'zlib1g',
]
  notice = '/usr/share/doc/@0@-dev/copyright'.format(library)
  if import('fs').is_file(notice)
    install_data(notice, rename: library + '.txt', install_dir: program_dir / 'licenses')
  endif
endforeach

if get_option('prebuilt') != ''
  install_data(get_option('prebuilt'), rename: 'tbforge', install_dir: program_dir)
endif
