from curvecast.sources.higgs import convert


def main(source: str, rows: str) -> None:
    convert(source, rows)
