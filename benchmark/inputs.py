"""Generated inputs and ready-made import files, each made once and kept in a cache folder."""
import gzip
import hashlib
import json
import sys
import tempfile
from pathlib import Path

from harness import ROOT, graphloom, manifest, timed


def cached(folder, make):
    """The folder, which appears whole or not at all. `make` fills the path that it is given."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            make(Path(scratch, "draft"))
            Path(scratch, "draft").rename(folder)
    return folder


def digest(*files):
    return hashlib.sha256(b"".join(f"{file} {file.stat().st_size}".encode() for file in files)).hexdigest()[:8]


def orders(cache, users):
    return generated(cache / f"orders-{users}", "make-orders", f"--users={users}")


def stackexchange(cache, posts):
    return generated(cache / f"stackexchange-{posts}", "make-stackexchange", f"--posts={posts}")


def generated(folder, program, size):
    return cached(folder, lambda draft: timed([sys.executable, ROOT / "benchmark" / program, draft, size]))


def expected_counts(folder):
    """What a generator says that its data must load to."""
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return expected["vertices"] | expected["edges"]


def changed_debian(cache, original):
    """The Debian files with one value changed in every hundredth record."""
    fields = {original / "data/package.meta.json.gz": "version", original / "data/bugs.json.gz": "subject"}

    def make(draft):
        (draft / "data").mkdir(parents=True)
        for source, field in fields.items():
            with gzip.open(source, "rt", encoding="utf-8") as file:
                records = json.load(file)
            for record in records[::100]:
                record[field] = f"{record.get(field)}+1"
            with gzip.open(draft / "data" / source.name, "wt", encoding="utf-8") as file:
                json.dump(records, file, indent=2)

    return cached(cache / f"debian-changed-{digest(*fields)}", make)


def import_files(cache, example, data):
    """The graph as files for neo4j-admin. They are made again when the manifest or the data changes."""
    version = hashlib.sha256(manifest(example).read_bytes()).hexdigest()[:8]
    return cached(cache / f"{example}-import-{digest(*sorted(data.iterdir()))}-{version}",
                  lambda draft: graphloom(example, data, draft.parent, "4g", "--to", f"neo4j-csv:{draft}"))
