from curvecast.sources.tables.rows import plain_if_possible, read_rows, sample_table, without_row_numbers


def main(rows: str, label: str, sample: str, outer: str, inner: str, largest: str) -> None:
    features, labels = read_rows(rows, label)
    features = plain_if_possible(without_row_numbers(features))
    sample_table(features, labels, int(outer), int(inner), int(largest)).save(sample)
