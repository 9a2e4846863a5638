"""Ways of timing Molten and its peers. Times are in milliseconds."""

import contextlib
import fcntl
import os
import pty
import re
import resource
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
MOLTEN = os.environ.get("MOLTEN", str(ROOT / "build/molten"))
NINE_PASS = os.environ.get("NINE_PASS", str(ROOT / "build/bench/nine_pass"))
LAVALITE = Path("/usr/libexec/xscreensaver/lavalite")
ROUNDS = 3  # of which the best counts: on a shared machine, noise only ever adds


class Cost(NamedTuple):
    step: float
    frame: float
    device: str


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def cost_of(command: list[str], rounds: int) -> Cost:
    costs = []
    for _ in range(rounds):
        line = output_of(command)
        step, frame = map(float, re.findall(r"_ms=([\d.]+)", line))
        named = re.search(r'device="(.*)"|^(.*) \w+ sim=', line)
        costs.append(Cost(step, frame, (named[1] or named[2]) if named else ""))
    return Cost(min(cost.step for cost in costs), min(cost.frame for cost in costs), costs[0].device)


def library(arguments: list[str], rounds: int = ROUNDS) -> Cost:
    return cost_of([MOLTEN, "bench", *arguments], rounds)


def yardstick(stage: str, grid: int, dye: int, size: str, frames: int) -> Cost:
    return cost_of([NINE_PASS, stage, str(grid), str(dye), *size.split("x"), str(frames)], ROUNDS)


def wall_time(arguments: list[str], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        began = time.monotonic()
        subprocess.run([MOLTEN, *arguments], check=True, stdout=subprocess.DEVNULL)
        times.append(1000 * (time.monotonic() - began))
    return min(times)


def peak_megabytes(arguments: list[str]) -> float:
    with subprocess.Popen([MOLTEN, *arguments], stdout=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def worst_frame_beside_a_busy_process(arguments: list[str], frame_bytes: int) -> float:
    """As a multiple of the median frame."""
    arrivals = []
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        with subprocess.Popen([MOLTEN, "render", *arguments, "-o", "-"], stdout=subprocess.PIPE) as render:
            while render.stdout and render.stdout.read(frame_bytes):
                arrivals.append(time.monotonic())
        busy.kill()
    gaps = [after - before for before, after in zip(arrivals, arrivals[1:])]
    return max(gaps) / statistics.median(gaps)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def share_of_a_core(arguments: list[str], seconds: int, columns: int = 200, rows: int = 50) -> float:
    """Of a live view, start-up included. It gets a terminal of this size, whether or not it draws there."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
    before = children_cpu_seconds()
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    with subprocess.Popen(
        [MOLTEN, *arguments, "--duration", str(seconds)], stdin=theirs, stdout=theirs, env=environment
    ) as view:
        os.close(theirs)
        with contextlib.suppress(OSError):  # the end of a terminal
            while os.read(ours, 1 << 20):
                pass
    os.close(ours)
    if view.returncode:
        raise subprocess.CalledProcessError(view.returncode, view.args)
    return (children_cpu_seconds() - before) / seconds


@contextlib.contextmanager
def virtual_display() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            os.environ["DISPLAY"] = ":" + (server.stdout.readline().strip() if server.stdout else "")
            yield
        finally:
            server.terminate()


def lavalite(seconds: int) -> float:
    """A frame's time at 1920x1080, from the rate that Mesa's own counter prints each second."""
    environment = os.environ | {
        "GALLIUM_HUD": "fps",
        "GALLIUM_HUD_VISIBLE": "false",
        "GALLIUM_HUD_PERIOD": "1",
        "GALLIUM_HUD_DUMP_DIR": str(ROOT / "build"),
    }
    command = ["timeout", str(seconds), str(LAVALITE), "-delay", "0", "-impatient", "-geometry", "1920x1080+0+0"]
    subprocess.run(command, env=environment, capture_output=True, check=False)
    return 1000 / statistics.median(map(float, (ROOT / "build/fps").read_text().split()))
