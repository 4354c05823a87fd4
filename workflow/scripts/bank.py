from curvecast.training.bank import build_bank


def main(archive: str, bank: str) -> None:
    build_bank(archive).save(bank)
