def example_place(name):
    return THESIS_EXAMPLE if name == "fig4_1" else name.removeprefix("examples/")


def figure_named(name):
    return FIGURES.get(name) or example_figure(example_place(name))
