from curvecast.sources.download import download


def main(url: str, destination: str) -> None:
    download(url, destination)
