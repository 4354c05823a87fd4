# A calm console: progress on one line, and at the end what to open or what went wrong.
# Snakemake's log file keeps its whole account, and --verbose, --printshellcmds and --dry-run show it as usual.
import atexit
import logging

from snakemake.logging import logger

CHATTER = ("workflow_started", "resources_info", "run_info")
BAR, MOST_LINES, MOST_NAMED = 30, 4, 6


class CalmConsole(logging.Filter):
    """Once jobs run, only warnings and errors pass."""

    running, on_the_bar, lines = False, False, 0

    def filter(self, record):
        event = str(getattr(record, "event", ""))
        if workflow.dryrun:
            return True
        if event == "progress":
            self.show_progress(record.done, record.total)
            return False
        if record.levelno >= logging.WARNING:
            self.leave_the_bar()
            return True
        if str(record.msg).startswith("Nothing to be done"):
            close_with(what_to_open())
        self.running |= event == "run_info"
        return not self.running and event not in CHATTER

    def show_progress(self, done, total):
        """In a file, a few lines in all."""
        line = f"[{'#' * (BAR * done // total):<{BAR}}] {done} of {total} jobs done"
        if sys.stderr.isatty():
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self.on_the_bar = True
        elif MOST_LINES * done // total > self.lines:
            print(line, file=sys.stderr, flush=True)
            self.lines = MOST_LINES * done // total

    def leave_the_bar(self):
        if self.on_the_bar:
            print(file=sys.stderr)
        self.on_the_bar = False


CONSOLE = CalmConsole()
OUTPUT = workflow.output_settings
if workflow.is_main_process and workflow.modifier.is_main_snakefile() and not (OUTPUT.verbose or OUTPUT.printshellcmds):
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(CONSOLE)


def close_with(lines):
    """At exit, so that they stand below Snakemake's own last words."""
    CONSOLE.leave_the_bar()
    atexit.register(print, *lines, sep="\n", file=sys.stderr)


def said_in(logs):
    lines = [line for log in logs if Path(log).exists() for line in Path(log).read_text().splitlines()]
    return list(dict.fromkeys(line for line in lines if line.startswith("curvecast: ")))


def causes_of_failure(run_logs):
    return said_in(re.findall(r"(results/logs/[^\s,']+\.log).*check log file", Path(run_logs[0]).read_text()))


def how_own_files_were_read(run_logs):
    return said_in(re.findall(r"results/logs/\w+/own(?:-[^/]+)?/(?:curves|sample)\.log", Path(run_logs[0]).read_text()))


def what_to_open():
    targets = sorted(workflow.dag_settings.targets) or ["thesis"]
    if "check" in targets:
        return said_in(["results/logs/check.log"])
    if {"thesis", "everything"} & set(targets):
        return ["Open results/reproduction.html. Each figure is results/NAME.pdf, with its numbers in NAME.csv."]
    files = []
    for target in targets:
        named = workflow.get_rule(target) if workflow.is_rule(target) else None
        files += (named.output or named.input) if named else [target]
    more = f", and {len(files) - MOST_NAMED} more" if len(files) > MOST_NAMED else ""
    return [f"Open {', '.join(map(str, files[:MOST_NAMED]))}{more}"]
