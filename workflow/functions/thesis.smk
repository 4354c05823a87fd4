def example_figure(place):
    title = "{} on dataset {}, from segment {} to target {}".format(*place.split("/"))
    caption = "One curve: the points seen and not seen, MMF's fit, Last's line, and MDS's neighbours and prediction."
    return Figure("example.example", title, caption, THESIS)
