"""Prints one table of Molten's speed, each figure beside its reference from the same run.

usage: table.py [SECTION...]     of: targets scaling presets corners exports live web; all by default
"""

import os
import subprocess
import sys
import tempfile

import measure
from measure import library, wall_time

WORKLOAD = [str(measure.ROOT / "bench/workload.ini")]
CPU, FULL_HD = ["--backend", "cpu"], ["--size", "1920x1080"]
UNTUNED = ["--seed", "90210", "--duration", "1"]
GPU_SIZES = [(256, 1024, "1920x1080"), (1024, 2048, "3840x2160"), (2048, 4096, "3840x2160")]


def row(label: str, ours: float, reference: float, against: str, target: str = "", unit: str = "ms") -> None:
    print(
        f"| {label} | {ours:.3g} {unit} | {reference:.3g} {unit}, {against} | {reference / ours:.2f}x | {target} |",
        flush=True,
    )


def settings(**volcano: object) -> list[str]:
    return [word for key, value in volcano.items() for word in ("--set", f"volcano.{key}={value}")]


def gpu_targets() -> None:
    for stage, backend in ("compute", "gl"), ("fragment", "gl-fragment"):
        for grid, dye, size in GPU_SIZES:
            seconds = 10 if stage == "compute" or grid == GPU_SIZES[0][0] else 2
            peer = measure.yardstick(stage, grid, dye, size, 60 * seconds)
            scene = [
                *WORKLOAD,
                *settings(grid=grid, dye_grid=dye),
                "--size",
                size,
                "--backend",
                backend,
                "--duration",
                str(seconds),
            ]
            ours = library(scene)
            row(f"{stage}, like-for-like step, grid {grid}", ours.step, peer.step, "yardstick", "2x")
            row(f"{stage}, like-for-like frame, grid {grid}", ours.frame, peer.frame, "yardstick", "2x")
            if grid == GPU_SIZES[0][0]:
                row(
                    f"{stage}, default volcano",
                    library(scene + settings(preset="default")).frame,
                    peer.frame,
                    "yardstick",
                    "1x",
                )
    for lamp in "lamp", "lamp:fill":
        row(
            f"compute, {lamp} at 3840x2160",
            library([lamp, "--size", "3840x2160", "--backend", "gl"]).frame,
            1,
            "budget",
            "1x",
        )


def cpu_targets() -> None:
    peer = measure.yardstick("fragment", *GPU_SIZES[0], 60)
    for preset, target in ("original", "10x"), ("default", "8x"), ("lake", "6x"):
        scene = [*WORKLOAD, *settings(preset=preset), *FULL_HD, *CPU]
        name = "like-for-like" if preset == "original" else f"volcano:{preset}"
        ours = library(scene)
        row(f"CPU, {name}", ours.frame, peer.frame, "yardstick on llvmpipe", target)
        if "AVX-512" in ours.device:
            row(f"CPU, {name}, AVX2", library([*scene, "--simd", "avx2"]).frame, ours.frame, "AVX-512", "0.63x")
    row(
        "CPU, like-for-like memory",
        measure.peak_megabytes(["bench", *WORKLOAD, *FULL_HD, *CPU, "--duration", "1"]),
        150,
        "budget",
        "1x",
        "MB",
    )
    with measure.virtual_display():
        row("CPU, lamp", library(["lamp", *FULL_HD, *CPU]).frame, measure.lavalite(8), "lavalite", "3x")
    row("CPU, lamp:fill", library(["lamp:fill", *FULL_HD, *CPU]).frame, 1000 / 60, "60 fps", "1x")


def targets() -> None:
    if "llvmpipe" in measure.yardstick("fragment", 8, 8, "8x8", 1).device:
        cpu_targets()
    else:
        gpu_targets()
    for scene in "volcano", "lamp":
        row(
            f"CPU, first frame of {scene}",
            wall_time(["render", scene, *CPU, "-o", "-"], measure.ROUNDS),
            300,
            "budget",
            "1x",
        )


def scaling() -> None:
    threads = len(os.sched_getaffinity(0))
    for preset in "original", "default":
        scene = [*WORKLOAD, *settings(preset=preset), *FULL_HD, *CPU, "--duration", "2"]
        row(
            f"CPU, volcano:{preset}, {threads} threads",
            library(scene).frame,
            library([*scene, "--threads", "1"], 1).frame,
            "one thread",
            "10x on 16",
        )
    worst = measure.worst_frame_beside_a_busy_process(
        ["volcano", *CPU, "--size", "1280x720", "--duration", "5"], 4 * 1280 * 720
    )
    row("CPU, worst frame beside a busy process", worst, 3, "budget", "1x", "medians")
    usual, tenfold = ["volcano", *UNTUNED, *FULL_HD], [
        "volcano",
        *UNTUNED,
        *settings(grid=810, dye_grid=3238),
        "--size",
        "6072x3415",
    ]
    row("ten times the cells and pixels, time", library(tenfold, 1).frame, 10 * library(usual).frame, "linear", "1x")
    row(
        "ten times the cells and pixels, memory",
        measure.peak_megabytes(["bench", *tenfold, *CPU]),
        10 * measure.peak_megabytes(["bench", *usual, *CPU]),
        "linear",
        "1x",
        "MB",
    )


def preset_names() -> list[str]:
    return [line.split()[0] for line in measure.output_of([measure.MOLTEN, "list"]).splitlines()]


def presets() -> None:
    defaults = {scene: library([scene, *UNTUNED, *FULL_HD]).frame for scene in ("volcano", "lamp")}
    for name in preset_names():
        row(name, library([name, *UNTUNED, *FULL_HD], 2).frame, defaults[name.split(":")[0]], "the default")


def corners() -> None:
    sizes = [["--size", size] for size in ("160x90", "1080x1920", "5120x1440", "7680x4320")]
    still = [*settings(warm_up=0), "--duration", "0.25"]
    cases = {
        "volcano": [*sizes, settings(pressure=4), settings(grid=64, dye_grid=256), settings(grid=4096) + still],
        "lamp": [*sizes, ["--set", "lamp.blobs=1"], ["--set", "lamp.blobs=64"]],
        "lamp:fill": [*sizes, ["--set", "lamp.blobs=64"]],
    }
    for scene, changes in cases.items():
        usual = library([scene, *UNTUNED, *FULL_HD]).frame
        for change in changes:
            row(
                f"{scene}, {change[1]}",
                library([scene, *UNTUNED, *FULL_HD, *change], 1).frame,
                usual,
                "as usual at 1920x1080",
            )


def exports() -> None:
    clips = [(name, "320x180", 50) for name in preset_names()]
    clips += [
        (scene, size, frames)
        for scene in ("volcano", "lamp")
        for size, frames in (("1280x720", 100), ("3840x2160", 10))
    ]
    with tempfile.TemporaryDirectory() as folder:
        for index, (scene, size, frames) in enumerate(clips):
            clip = [
                "render",
                scene,
                "--seed",
                "90210",
                "--size",
                size,
                "--fps",
                "50",
                "--duration",
                str(frames / 50),
                "-o",
            ]
            raw = wall_time([*clip, "-"]) / frames
            for ending in "/", ".mp4", ".webm", ".mov", ".gif":
                cost = wall_time([*clip, f"{folder}/{index}{ending}"]) / frames
                row(f"{scene} to NAME{ending} at {size}", cost, raw, "raw frames")


def live() -> None:
    def share(label: str, arguments: list[str], budget: int = 0, cells: tuple[int, int] = (200, 50)) -> None:
        used = 100 * measure.share_of_a_core([*arguments, "--fps", "30"], 10 if budget else 4, *cells)
        row(
            f"{label} at 30 fps",
            used,
            budget or 100,
            "budget" if budget else "a core",
            "1x" if budget else "",
            "% of a core",
        )

    with measure.virtual_display():
        for name in preset_names():
            share(f"window, {name}, 1920x1080", [name, *CPU, *FULL_HD], 25 if name == "lamp:default" else 0)
        for scene in "volcano", "lamp":
            for size in "320x180", "600x1080":
                share(f"window, {scene}, {size}", [scene, *CPU, "--size", size])
    for name in preset_names():
        share(f"terminal, {name}, 200x50", ["term", name], 10 if name.endswith(":default") else 0)
    for scene in "volcano", "lamp":
        for cells in (40, 12), (480, 135):
            share(f"terminal, {scene}, {cells[0]}x{cells[1]}", ["term", scene], cells=cells)


def web() -> None:
    subprocess.run(
        ["make", "--silent", "-C", str(measure.ROOT / "web"), "bench", f"SCENES={' '.join(preset_names())}"], check=True
    )


SECTIONS = {section.__name__: section for section in (targets, scaling, presets, corners, exports, live, web)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(__doc__)
    print(f"Molten runs on: {library(['lamp', '--duration', '0.1'], 1).device}\n")
    print("| What | Molten | Reference | Ratio | Target |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
