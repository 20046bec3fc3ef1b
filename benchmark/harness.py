"""Timed processes, throwaway servers and a description of the machine."""
import os
import platform
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JAVA = str(Path(os.environ["JAVA_HOME"], "bin/java")) if os.environ.get("JAVA_HOME") else "java"
JVM_OPTIONS = f"@{ROOT}/config/jvm.options"
# A user's server has none of the launcher's tuning.
OPENS = [line for line in (ROOT / "config/jvm.options").read_text().splitlines() if line.startswith("--add-opens")]
COLLECTOR = ["-XX:+UseParallelGC", "-XX:NewRatio=7"]
PAGE_MODES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
# As the launcher decides it.
HUGE_PAGES = ["-XX:+UseTransparentHugePages"] if PAGE_MODES.exists() and "[madvise]" in PAGE_MODES.read_text() else []
ARCADEDB_ACCOUNT = {"ARCADEDB_PASSWORD": secrets.token_hex(12)}


class Failure(Exception):
    """A process failed, or the two sides made different graphs."""


@dataclass
class Run:
    seconds: float
    peak_megabytes: float
    output: str


def timed(command, cwd=None, **environment):
    """Runs a process to its end, and measures it from start to exit."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("NEO4J_", "ARCADEDB_"))} | ARCADEDB_ACCOUNT
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        with subprocess.Popen(list(map(str, command)), stdout=out, stderr=err, cwd=cwd, env=inherited | environment) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            raise Failure(f"{command[0]} exited with {process.returncode}:\n{out.read()[-2000:]}{err.read()[-2000:]}")
        return Run(seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10), out.read())


def build():
    timed(["mvn", "-B", "-q", "-Dquick", "-Dmaven.test.skip=true", "-pl", "benchmark", "package"], cwd=ROOT)
    timed([ROOT / "graphloom", "--version"])
    with tempfile.TemporaryDirectory(prefix="graphloom-benchmark-") as scratch:
        # The launcher makes its class data archive before this load.
        timed([ROOT / "graphloom", "load", manifest("books"), "--dry-run", "--run-dir", Path(scratch) / "run"])


def manifest(example):
    return ROOT / "manifests" / example / "manifest.yaml"


def graphloom(example, data, scratch, heap, *options):
    """Times a load, whose run folder is scratch/run."""
    return timed([ROOT / "graphloom", "load", manifest(example), "--data", data, "--run-dir", scratch / "run", *options],
                 JAVA_OPTS=f"-Xmx{heap} {os.environ.get('JAVA_OPTS', '')}")


def baseline(program, heap, *arguments):
    jars = f"{ROOT}/benchmark/target/baselines.jar:{ROOT}/benchmark/target/dependency/*"
    return timed([JAVA, JVM_OPTIONS, f"-Xmx{heap}", *COLLECTOR, *HUGE_PAGES, "-cp", jars, f"dev.graphloom.benchmark.{program}", *arguments])


def neo4j(heap, main, *options):
    """The command of one of Neo4j's own programs, from the jars that graphloom embeds."""
    jars = [jar for jar in sorted(ROOT.glob("pipeline/target/lib/*.jar")) if not jar.name.startswith(("beam-", "flink-", "graphloom"))]
    return [JAVA, f"-Xmx{heap}", *options, "-cp", ":".join(map(str, jars)), main]


def neo4j_admin(home, heap, cwd, *arguments):
    (home / "conf").mkdir(parents=True)
    (home / "conf/neo4j.conf").touch()
    return timed([*neo4j(heap, "org.neo4j.cli.AdminTool", JVM_OPTIONS, *COLLECTOR, *HUGE_PAGES), *arguments], cwd, NEO4J_HOME=str(home), NEO4J_CONF=str(home / "conf"))


@contextmanager
def server(home):
    """A Neo4j server process on loopback, for the store in a folder or a new one. Yields its URI."""
    port = free_port()
    address = f"127.0.0.1:{port}"
    (home / "conf").mkdir(parents=True, exist_ok=True)
    (home / "conf/neo4j.conf").write_text(f"""server.bolt.listen_address={address}
server.http.enabled=false
server.memory.pagecache.size=1g
client.allow_telemetry=false
dbms.security.auth_enabled=false
dbms.usage_report.enabled=false
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
""")
    command = [*neo4j("2g", "org.neo4j.server.CommunityEntryPoint", *OPENS), f"--home-dir={home}", f"--config-dir={home / 'conf'}"]
    with waiting_for("Neo4j", command, home / "server.log", lambda log: listens(port)):
        yield f"bolt://{address}"


@contextmanager
def arcadedb(home, line):
    """A new ArcadeDB server of the 25 or 26 line on loopback. Yields a target whose database is yet to be created."""
    port = free_port()
    home.mkdir(parents=True)
    command = [ROOT / "test-servers/arcadedb/start", line, home, str(port), "-Xmx2g"]
    with waiting_for("ArcadeDB", command, home / "server.log", lambda log: "ArcadeDB Server started" in log.read_text()):
        yield f"arcadedb://127.0.0.1:{port}/graph"


@contextmanager
def waiting_for(name, command, log, is_ready):
    """Runs a server, and yields its process once it is ready."""
    with open(log, "w") as out, subprocess.Popen(command, stdout=out, stderr=out, env=os.environ | ARCADEDB_ACCOUNT) as process:
        try:
            deadline = time.monotonic() + 180
            while not is_ready(log):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise Failure(f"{name} did not start:\n{log.read_text()[-2000:]}")
                time.sleep(0.2)
            yield process
        finally:
            process.kill()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listens(port):
    """Neo4j opens its port once its databases have started."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    processor = next((line.split(":", 1)[1].strip() for line in lines if line.startswith("model name")), platform.machine())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / (1 << 30)
    java = timed([JAVA, "--version"]).output.splitlines()[0]
    return f"{processor}, {cores} cores, {memory:.0f} GB, {platform.system()}, {java}"
