from curvecast.sources.lcdb_archive import fetch


def main(archive: str) -> None:
    fetch(archive)
