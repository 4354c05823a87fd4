from curvecast.files import join_parquet, read_table


def main(listing: str, folder: str, gathered: str) -> None:
    join_parquet([f"{folder}/{shard}.parquet" for shard in read_table(listing)["shard"]], gathered)
