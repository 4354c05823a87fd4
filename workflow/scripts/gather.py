import pandas as pd

from curvecast.files import join_parquet


def main(listing: str, folder: str, gathered: str) -> None:
    join_parquet([f"{folder}/{shard}.parquet" for shard in pd.read_csv(listing)["shard"]], gathered)
