"""Writes the Parquet files beside it with pyarrow, so that the reader is tested against another writer."""
import datetime as dt
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

noon = dt.datetime(2025, 3, 4, 12, 0, 0, 500000)
columns = {
    "long": (pa.int64(), 9007199254740993),
    "unsigned": (pa.uint64(), 2**64 - 1),
    "float": (pa.float32(), 0.1),
    "decimal": (pa.decimal128(20, 2), Decimal("12.30")),
    "flag": (pa.bool_(), True),
    "text": (pa.string(), "Zoë"),
    "bytes": (pa.binary(), b"\x01"),
    "date": (pa.date32(), noon.date()),
    "time": (pa.time64("us"), noon.time()),
    "local": (pa.timestamp("ms"), noon),
    "zoned": (pa.timestamp("ns", "UTC"), noon),
    "list": (pa.list_(pa.struct([("tags", pa.list_(pa.string()))])), [{"tags": ["a", None]}, {"tags": []}]),
    "map": (pa.map_(pa.string(), pa.int32()), [("a", 1)]),
}
pq.write_table(pa.table({name: pa.array([value, None], kind) for name, (kind, value) in columns.items()}),
               "types.parquet", store_schema=False)
rows = pa.table({"id": range(100), "name": [f"name {i % 7}" for i in range(100)]})
for codec, pages in [("snappy", "1.0"), ("gzip", "1.0"), ("zstd", "2.0"), ("lz4", "2.0")]:
    pq.write_table(rows, f"{codec}.parquet", compression=codec, row_group_size=30, data_page_version=pages,
                   write_page_checksum=True, store_schema=False)
