"""Loads that are far larger than their heap. Each returns a sentence."""
import json
import shutil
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
    """Each row has an id of its own, those of two other rows, and the one hub."""
    def make(draft):
        draft.mkdir()
        with open(draft / "rows.csv", "w") as file:
            file.write("id,other,third,hub\n")
            file.writelines(f"{n},{n * 7919 % count},{n * 104729 % count},0\n" for n in range(count))

    return inputs.cached(cache / f"linked-rows-{count}", make)


def load(scratch, data, vertices, edges, expected, *options, sources=("rows: rows.csv",)):
    sections = {"sources": sources, "vertices": vertices, "edges": edges}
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
    """Each row is a vertex with two edges. A crowd of further edges joins one pair of vertices, so that its partition overflows."""
    count, crowd = options.cluster_rows, options.crowd
    elements = 3 * count + crowd + 1
    # The launcher builds the job's jar when it sees this option, which must not count toward the load.
    timed([ROOT / "graphloom", "load", "--help", "--flink-master=127.0.0.1:1"])
    with tempfile.TemporaryDirectory(prefix="graphloom-benchmark-") as folder:
        scratch = Path(folder)
        (scratch / "rows.csv").symlink_to(rows(options.cache, count) / "rows.csv")
        (scratch / "crowd.csv").symlink_to(rows(options.cache, crowd) / "rows.csv")
        free = shutil.disk_usage(scratch).free
        with flink(scratch / "flink") as (address, workers), \
                peaks(lambda: free - shutil.disk_usage(scratch).free, lambda: size(scratch / "run/work/overflow")) as disk:
            run = load(scratch, scratch, [ITEM.replace("{", "{each: rows, "), HUB.replace("{", "{each: crowd, ")],
                       ["Item -TO-> Item: {to_key: other}", "Item -ALSO-> Item: {to_key: third}", PAIR], elements,
                       "--flink-master", address, "--to", f"neo4j-csv:{scratch / 'graph'}",
                       sources=["rows: rows.csv", "crowd: crowd.csv"])
            worker = max(map(resident_peak, workers))
        stages = ", ".join(f"{stage['stage']} {stage['seconds']:.0f} s" for stage in json.loads(run.output)["stages"])
        exported = sum(lines(file) - 1 for file in scratch.glob("graph/*.csv"))
        export = size(scratch / "graph")
    if exported != elements:
        raise Failure(f"the files hold {exported} elements, not {elements}")
    if not disk[1]:
        raise Failure("nothing overflowed")
    millions = elements / 1e6
    return (f"Two workers made exactly {elements:,} elements in {run.seconds:.0f} s ({stages}): {run.seconds / millions:.1f} s and"
            f" {disk[0] / 1e6 / millions:.0f} MB of disk for each million. That was {disk[0] / 1e9:.1f} GB of {free / 1e9:.1f} GB free,"
            f" the export {export / 1e9:.1f} GB, and {disk[1] / 1e6:,.0f} MB overflowed. At their peaks a worker held"
            f" {worker:,.0f} MB and the client {run.peak_megabytes:,.0f} MB.")


def lines(file):
    with open(file, "rb") as content:
        return sum(chunk.count(b"\n") for chunk in iter(lambda: content.read(1 << 24), b""))


def size(folder):
    sizes = subprocess.run(["du", "-sk", folder], capture_output=True, text=True).stdout.split()
    return 1024 * int(sizes[0]) if sizes else 0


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
            command = [JAVA, JVM_OPTIONS, *COLLECTOR, "-Xmx1g", f"-Djava.io.tmpdir={home}", "-cp", jars,
                       f"org.apache.flink.runtime.{main}", "--configDir", home]
            return stack.enter_context(waiting_for(name, command, home / f"{name}.log", is_ready))

        workers = [start(name, "taskexecutor.TaskManagerRunner") for name in ("first worker", "second worker")]
        start("JobManager", "entrypoint.StandaloneSessionClusterEntrypoint", has_both_workers)
        yield f"127.0.0.1:{rest}", workers


@contextmanager
def peaks(*measures):
    """Yields the most that each measure has given so far."""
    most, done = [0] * len(measures), threading.Event()

    def watch():
        while not done.wait(3):
            most[:] = (max(before, measure()) for before, measure in zip(most, measures))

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
