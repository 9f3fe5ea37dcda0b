"""Time whole `ttt` processes against baselines: python tests/benchmark.py OLD_TTT [PAIRS]

It measures the `ttt` installed beside this Python, on files with a full log. OLD_TTT is the program
of an earlier release, which gets the same files.
The two runs of a pair come in random order, so that drift in the machine's speed cancels out.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SCRIPTS = sysconfig.get_path("scripts")
TTT = shutil.which("ttt", path=SCRIPTS)
PEOPLE = "--x", "Luis", "--o", "Oscar"
IDLE_SECONDS = 60


class Run(NamedTuple):
    command: list
    restore: tuple = ()  # A game file, and the content it must have before each run.
    variables: tuple = ()

    def measure(self):
        """Return the seconds taken and the peak memory in MB."""
        if self.restore:
            path, content = self.restore
            with path.open("r+b") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        environment = os.environ | dict(self.variables)
        began = time.perf_counter()
        with subprocess.Popen(self.command, stdout=subprocess.DEVNULL, env=environment) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            sys.exit(f"Failed: {self.command}")
        return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def compare(label, run, baseline, pairs):
    samples = []
    for _ in range(pairs + 1):
        order = random.sample([0, 1], 2)
        results = {index: (run, baseline)[index].measure() for index in order}
        samples.append((*results[0], results[1][0]))
    seconds, peaks, baseline_seconds = zip(*samples[1:], strict=True)  # The first warms caches.
    ratio = statistics.median(a / b for a, b in zip(seconds, baseline_seconds, strict=True))
    milliseconds = statistics.median(seconds) * 1000
    print(f"{label:<52} {ratio:5.2f} {milliseconds:7.1f} {max(peaks):6.1f}", flush=True)


def run(*arguments):
    return json.loads(subprocess.check_output([TTT, *arguments, "--json"]))


def new_game(path, *options):
    """A game before its first move, after 22 matches played at random."""
    chance = random.Random(0)
    for _ in range(22):
        game = run("new", "--file", path, *options)
        while game["free"]:
            game = run("move", str(chance.choice(game["free"])), "--file", path)
    run("new", "--file", path)
    return path, path.read_bytes()


def fill(directory, game):
    directory.mkdir()
    (first := directory / "0.json").write_bytes(game[1])
    for cell in "1937":
        run("move", cell, "--file", first)
    for number in range(1, 1000):
        shutil.copy(first, directory / f"{number}.json")


def idle_share_of_a_core(game):
    def processor_seconds(timeout):
        command = [TTT, "wait", "--as", "o", "--timeout", str(timeout), "--file", game[0]]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as waiter:
            _, status, usage = os.wait4(waiter.pid, 0)
        assert os.waitstatus_to_exitcode(status) == 6
        return usage.ru_utime + usage.ru_stime

    game[0].write_bytes(game[1])
    return (processor_seconds(IDLE_SECONDS) - processor_seconds(0)) / IDLE_SECONDS


def main(home, old_ttt, pairs):
    for name in [name for name in os.environ if name.startswith("TTT_")]:
        del os.environ[name]
    os.environ.update(HOME=str(home), XDG_DATA_HOME=str(home))
    import platformdirs

    games = Path(platformdirs.user_data_dir("ttt", appauthor=False))
    default = new_game(games / "default.json", *PEOPLE)
    people = new_game(home / "people.json", *PEOPLE)
    computer = new_game(home / "computer.json", "--computer", "o")
    fill(home / "many", people)

    def move(cell, game):
        return Run([TTT, "move", cell, "--file", game[0]], game)

    runs = {
        "move, default file": Run([TTT, "move", "5"], default),
        "move --file": move("5", people),
        # The answer to a corner opening is the longest search that a move sets off.
        "move with the computer's answer": move("1", computer),
        "log --json": Run([TTT, "log", "--json", "--file", people[0]], people),
        "list of 1,000 games": Run([TTT, "list"], variables=[("TTT_DIR", str(home / "many"))]),
    }
    print(f"{f'Medians of {pairs} pairs':<52} ratio      ms     MB")
    for label, new in runs.items():
        compare(f"{label} / import click", new, Run([sys.executable, "-c", "import click"]), pairs)
        old = new._replace(command=[old_ttt, *new.command[1:]])
        compare(f"{label} / the old release", new, old, pairs)
    print(f"an idle wait takes {idle_share_of_a_core(people):.2%} of a core")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory), sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100)
