"""Loads that are far larger than their heap. Each returns a sentence."""
import json
import subprocess
import tempfile
import threading
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

import inputs
from harness import COLLECTOR, JAVA, JVM_OPTIONS, ROOT, Failure, free_port, timed, waiting_for

ITEM = "Item: {identity: id, properties: [id: INT]}"
HUB = "Hub: {identity: hub, properties: [hub: INT]}"
PAIR = "Hub -SEEN-> Hub: {to_key: hub, properties: [id: INT]}"

# Vertices, edges, and how many elements n rows make.
CROWDS = {
    "a hub": ([ITEM, HUB], ["Item -AT-> Hub: {}"], lambda n: 2 * n + 1),
    "one chain": ([ITEM], ["Item -NEXT-> Item: {chain: {order_by: id}}"], lambda n: 2 * n - 1),
    "one pair's edges": ([HUB], [PAIR], lambda n: n + 1),
    "skipped repeats": (["Hub: {identity: hub, properties: [id], on_duplicate: skip}"], [], lambda n: 1),
    "equal keyless vertices": (["Copy: {identity: copy, blank: true, properties: [hub]}"], [], lambda n: n),
}

FLINK = """jobmanager.rpc.address: 127.0.0.1
jobmanager.bind-host: 127.0.0.1
jobmanager.rpc.port: {rpc}
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
rest.port: {rest}
io.tmp.dirs: '{home}'
taskmanager.host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
taskmanager.numberOfTaskSlots: 1
taskmanager.cpu.cores: 1
taskmanager.memory.task.heap.size: 896m
taskmanager.memory.task.off-heap.size: 128m
taskmanager.memory.framework.heap.size: 128m
taskmanager.memory.framework.off-heap.size: 128m
taskmanager.memory.network.min: 128m
taskmanager.memory.network.max: 128m
taskmanager.memory.managed.size: 256m
taskmanager.memory.jvm-metaspace.size: 512m
taskmanager.memory.jvm-overhead.min: 192m
taskmanager.memory.jvm-overhead.max: 192m
"""
FLINK_JARS = ("flink-", "slf4j-", "kryo-", "minlog-", "reflectasm-", "objenesis-", "javassist-", "snakeyaml-engine-", "snappy-java-",
              "lz4-java-", "async-profiler-", *(f"commons-{name}-" for name in "cli collections compress io lang3 math3 text".split()))


def rows(cache, count):
    """Each row has an id of its own, that of another row, and the one hub."""
    def make(draft):
        draft.mkdir()
        with open(draft / "rows.csv", "w") as file:
            file.write("id,other,hub\n")
            file.writelines(f"{n},{n * 7919 % count},0\n" for n in range(count))

    return inputs.cached(cache / f"rows-{count}", make)


def load(scratch, data, vertices, edges, expected, *options):
    sections = {"sources": ["rows: rows.csv"], "vertices": vertices, "edges": edges}
    (scratch / "manifest.yaml").write_text("".join(f"{name}:\n" + "".join(f"  {line}\n" for line in lines)
                                                   for name, lines in sections.items() if lines))
    run = timed([ROOT / "graphloom", "load", scratch / "manifest.yaml", "--data", data, "--run-dir", scratch / "run", "--json", *options],
                JAVA_OPTS="-Xmx1g")
    ledger = json.loads(run.output)
    made = sum(counts["written"] for counts in ledger["vertices"] + ledger["edges"])
    if made != expected:
        raise Failure(f"{made} elements were made, not {expected}")
    return run


def crowds(options):
    """Dry runs in which all rows meet in one group."""
    data, results = rows(options.cache, options.crowd), []
    for name, (vertices, edges, elements) in CROWDS.items():
        with tempfile.TemporaryDirectory(prefix="graphloom-benchmark-") as scratch:
            results.append(f"{name} {load(Path(scratch), data, vertices, edges, elements(options.crowd), '--dry-run').seconds:.0f} s")
    return f"With {options.crowd:,} records in a 1 GB heap: {', '.join(results)}."


def cluster(options):
    """Half of the edges join one pair of vertices, so that their partition overflows."""
    count = options.cluster_rows
    data, elements = rows(options.cache, count), 3 * count + 1
    with tempfile.TemporaryDirectory(prefix="graphloom-benchmark-") as folder:
        scratch = Path(folder)
        with flink(scratch / "flink") as (address, workers), peaks(scratch, scratch / "run/work/overflow") as disk:
            run = load(scratch, data, [ITEM, HUB], ["Item -TO-> Item: {to_key: other}", PAIR], elements,
                       "--flink-master", address, "--to", f"neo4j-csv:{scratch / 'graph'}")
            worker = max(map(resident_peak, workers))
    if not disk[1]:
        raise Failure("nothing overflowed")
    millions = elements / 1e6
    return (f"Two workers made exactly {elements:,} elements in {run.seconds:.0f} s: {run.seconds / millions:.1f} s and"
            f" {disk[0] / 1e6 / millions:.0f} MB of disk for each million. {disk[1] / 1e6:,.0f} MB overflowed. At their peaks a worker held"
            f" {worker:,.0f} MB and the client {run.peak_megabytes:,.0f} MB.")


@contextmanager
def flink(home):
    """A JobManager and two TaskManagers on loopback. Yields the address and the workers' processes."""
    home.mkdir()
    rest = free_port()
    (home / "config.yaml").write_text(FLINK.format(rpc=free_port(), rest=rest, home=home))
    jars = ":".join(str(jar) for jar in ROOT.glob("pipeline/target/lib/*.jar") if jar.name.startswith(FLINK_JARS))

    def has_both_workers(log):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{rest}/overview") as answer:
                return json.load(answer)["taskmanagers"] == 2
        except OSError:
            return False

    with ExitStack() as stack:
        def start(name, main, is_ready=lambda log: True):
            command = [JAVA, JVM_OPTIONS, COLLECTOR, "-Xmx1g", f"-Djava.io.tmpdir={home}", "-cp", jars,
                       f"org.apache.flink.runtime.{main}", "--configDir", home]
            return stack.enter_context(waiting_for(name, command, home / f"{name}.log", is_ready))

        workers = [start(name, "taskexecutor.TaskManagerRunner") for name in ("first worker", "second worker")]
        start("JobManager", "entrypoint.StandaloneSessionClusterEntrypoint", has_both_workers)
        yield f"127.0.0.1:{rest}", workers


@contextmanager
def peaks(*folders):
    """Yields the most bytes that each folder has held so far."""
    most, done = [0] * len(folders), threading.Event()

    def watch():
        while not done.wait(3):
            for i, folder in enumerate(folders):
                sizes = subprocess.run(["du", "-sk", folder], capture_output=True, text=True).stdout.split()
                most[i] = max(most[i], 1024 * int(sizes[0]) if sizes else 0)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield most
    finally:
        done.set()
        watcher.join()


def resident_peak(process):
    """In MB. Linux only."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
