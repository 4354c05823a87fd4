def own_sources(wildcards):
    if bool(SETTINGS.own.curves) == bool(OWN_TABLES):
        sys.exit("curvecast: A study of your own needs one of the settings own.curves and own.rows.")
    return expand(rules.fits.output, table=list(OWN_TABLES)) or given_file("own.curves", SETTINGS.own.curves)


def rows_memory(wildcards, input, attempt):
    return attempt * int(800 + 12 * input.size_mb)
