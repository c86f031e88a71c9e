"""PyTorch scripts to record: `torch_job.py KIND`. Each prints a digest of its results."""

import contextlib
import gc
import hashlib
import os
import statistics
import subprocess
import sys
import time

import torch
from torch import nn

STEPS = int(os.environ.get("STEPS", "70"))


class Mlp(nn.Module):
    def __init__(self):
        super().__init__()
        self.up_proj, self.down_proj = nn.Linear(64, 256), nn.Linear(256, 64)
        self.dropout = nn.Dropout(0.1)

    def forward(self, x):
        hidden = self.up_proj(x)  # line: up
        hidden = self.dropout(hidden.relu())
        return x + self.down_proj(hidden)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.mlp = Mlp()

    def forward(self, x):
        x = self.mlp(x)
        return x @ x.new_ones(64, 64) / 64  # line: product


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([Block(), Block()])

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


def load_batch(rows=128):  # line: load
    time.sleep(0.02)
    return torch.randn(rows, 64)


def print_digest(*tensors):
    digest = hashlib.sha256(torch.get_rng_state().numpy().tobytes())
    for tensor in tensors:
        digest.update(tensor.detach().numpy().tobytes())
    print(digest.hexdigest(), flush=True)


def train(model, batches=None, after_step=lambda step: None):
    optimizer = torch.optim.AdamW(model.parameters())

    def train_step(batch):
        optimizer.zero_grad()
        model(batch).square().mean().backward()
        optimizer.step()

    for step, batch in enumerate(batches or (load_batch() for _ in range(STEPS))):
        train_step(batch)
        after_step(step)
    print_digest(*model.parameters())


def infer(model):
    with torch.no_grad():
        print_digest(*[model(load_batch()) for _ in range(STEPS)])


def plain():
    with torch.autograd.profiler.emit_nvtx(enabled=False):
        train(Net())


def inline():
    model = Net()
    optimizer = torch.optim.SGD(model.parameters(), 0.01)
    for _ in range(STEPS):
        time.sleep(statistics.mean([0.02]))  # line: sleep
        model(torch.randn(8, 64)).square().mean().backward()
        optimizer.step()
    print_digest(*model.parameters())


def without_a_model():
    import tbforge

    with tbforge.record("logs", start=2, steps=4) as recording:
        for _ in range(20):
            recording.step()
            load_batch().square().sum()


def collecting():
    ballast = [[] for _ in range(100_000)]
    train(Net(), after_step=lambda step: gc.collect() and ballast)


def short_epochs():
    annotations = contextlib.ExitStack()

    def after_step(step):
        if step % 5 == 0:
            annotations.close()
            annotations.enter_context(torch.profiler.record_function("epoch"))

    train(Net(), after_step=after_step)


def varying():
    train(Net(), (load_batch(64 + step % 3 * 64) for step in range(STEPS)))


def compiled():
    train(torch.compile(Net(), backend="aot_eager"))
    print(dict(torch._dynamo.utils.counters["stats"]))


def compiled_step():
    model = Net()
    optimizer = torch.optim.SGD(model.parameters(), 0.01)

    @torch.compile(backend="aot_eager")
    def train_step(batch):
        optimizer.zero_grad()
        model(batch).square().mean().backward()
        optimizer.step()

    for _ in range(STEPS):
        train_step(load_batch())
    print_digest(*model.parameters())
    print(dict(torch._dynamo.utils.counters["stats"]))


def compiled_inference():
    infer(torch.compile(Net().eval(), backend="aot_eager", fullgraph=True))
    print(dict(torch._dynamo.utils.counters["stats"]))


def inference():
    infer(Net().eval())


def gan():
    nets = Net(), Mlp()
    optimizers = [torch.optim.SGD(net.parameters(), 0.01) for net in nets]
    with torch.no_grad():  # An evaluation comes first.
        for _ in range(50):
            nets[0](torch.ones(1, 64))
    for _ in range(STEPS):
        batch = load_batch()
        for which in (1, 1, 1, 0):
            optimizers[which].zero_grad()
            nets[which](batch).square().mean().backward()
            optimizers[which].step()
    print_digest(*nets[0].parameters())


class Samples(torch.utils.data.Dataset):
    def __init__(self):
        self.augment = Mlp().eval().requires_grad_(False)

    def __len__(self):
        return 8 * STEPS

    def __getitem__(self, index):
        return self.augment(torch.full((64,), index / 1000))


def children():
    def after_step(step):
        if step == 1:
            subprocess.run([sys.executable, __file__, "inference"], check=True)

    train(Net(), torch.utils.data.DataLoader(Samples(), 8, num_workers=1), after_step)


def ranks():
    torch.distributed.init_process_group("gloo")
    train(nn.parallel.DistributedDataParallel(Net()))
    torch.distributed.destroy_process_group()


def own_profiler():
    def after_step(step):
        if step == 12:
            with torch.profiler.profile() as profile:
                torch.ones(3).sum()
            print("aten::sum" in [event.name for event in profile.events()])

    train(Net(), after_step=after_step)


def out_of_memory():
    train(Net(), after_step=lambda step: step == 2 and torch.empty(2**46))  # line: allocation


def pretended_gpu():
    """Plays the allocator of a GPU that is full, in place of PyTorch's bindings."""
    frames = [{"filename": "train.py", "line": 7, "name": "forward"}]
    block = {"address": 0, "size": 2**30, "requested_size": 2**30, "state": "active_allocated"}
    segment = {
        "device": 0,
        "address": 0,
        "total_size": 2**30,
        "blocks": [block | {"frames": frames}],
    }
    failure = {"action": "oom", "size": 2**31, "device_free": 0, "stream": 0, "frames": frames}
    observers = []
    torch._C._cuda_record_memory_history = lambda enabled, *_: print(
        "history", "on" if enabled else "off"
    )
    torch._C._cuda_attach_out_of_memory_observer = observers.append
    torch.cuda.memory._snapshot = lambda: {"segments": [segment], "device_traces": [[failure]]}
    for call, _ in torch.cuda._queued_calls:
        if "tbforge" in call.__module__:
            call()
    if "LATE" in os.environ:
        train(Net())
        print("failing")
    observers[0](0, 2**31, 2**30, 0)
    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB.")


class Root(nn.Module):
    def forward(self, x):
        return x.sqrt()  # line: root


def nan():
    model = nn.Sequential(nn.Linear(4, 4, bias=False), Root())
    nn.init.ones_(model[0].weight)
    train(model, [torch.full((2, 4), 2.5 - step) for step in range(6)])


def trainer():
    import transformers

    config = transformers.LlamaConfig(
        vocab_size=64, hidden_size=32, intermediate_size=64, num_hidden_layers=2,
        num_attention_heads=2,
    )  # fmt: skip
    model = transformers.LlamaForCausalLM(config)
    rows = [{"input_ids": row, "labels": row} for row in torch.randint(64, (64, 16))]
    settings = transformers.TrainingArguments(
        "out", max_steps=STEPS, gradient_accumulation_steps=2, save_strategy="no",
        logging_strategy="no", disable_tqdm=True, report_to=[], use_cpu=True,
    )  # fmt: skip
    run = transformers.Trainer(model, settings, train_dataset=rows)
    run.remove_callback(transformers.PrinterCallback)
    run.train()
    print_digest(*model.parameters())


def lightning():
    import lightning

    class Task(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.net = Net()

        def training_step(self, batch):
            return self.net(batch + load_batch(1)).square().mean()

        def configure_optimizers(self):
            return torch.optim.AdamW(self.parameters())

    task = Task()
    options = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
    lightning.Trainer(max_steps=STEPS, enable_model_summary=False, **options).fit(
        task, torch.utils.data.DataLoader(torch.randn(200, 64), 8)
    )
    print_digest(*task.parameters())


def notebook():
    import tbforge

    model = Net()
    with tbforge.record("logs"):
        train(model)
    assert not torch.nn.modules.module._global_forward_pre_hooks


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_num_threads(1)
    globals()[sys.argv[1]]()
