"""Runs the published flows, prints the comparison, and plots it. Needs NumPy and Matplotlib.

usage: flows.py PLOT.png [MOLTEN_OPTION...]
"""

import subprocess
import sys
import tempfile
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from measure import MOLTEN, ROOT

TABLES = ROOT / "tests/data/flow"
PRANDTL = 0.71
Array = Any


def fields(scene: str, seconds: float, **changes: object) -> tuple[Array, Array]:
    """Velocity and temperature, with row 0 at the bottom."""
    sets = [f"--set=volcano.{key}={value}" for key, value in changes.items()]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [
                MOLTEN,
                "trace",
                scene,
                *sets,
                "--set=volcano.dye_grid=8",
                f"--duration={seconds}",
                f"--every={seconds}",
                f"--fields={folder}",
                *sys.argv[2:],
            ],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        return np.load(f"{folder}/velocity.npy")[::-1], np.load(f"{folder}/temperature.npy")[::-1]


def table(name: str) -> Array:
    return np.loadtxt(TABLES / name, delimiter=",", skiprows=1).T


def cavity(axes: Any, reynolds: int, seconds: float, published: list[Array]) -> None:
    velocity, _ = fields(str(TABLES / "cavity.ini"), seconds, viscosity=1 / reynolds)
    cells = len(velocity)
    middle, places = slice(cells // 2 - 1, cells // 2 + 1), np.r_[0, (np.arange(cells) + 0.5) / cells, 1]
    lines = {
        "u on x = 0.5": np.r_[0, velocity[:, middle, 0].mean(1), 1],
        "v on y = 0.5": np.r_[0, velocity[middle, :, 1].mean(0), 0],
    }
    gaps = []
    for (label, line), (where, value) in zip(lines.items(), published):
        axes.plot(places, line, label=label)
        axes.plot(where, value, "ko", markersize=3)
        gaps.append(abs(np.interp(where, places, line) - value).max())
    axes.set_title(f"Cavity, Re {reynolds} (dots: published)")
    axes.legend()
    print(f"cavity, Re {reynolds}: worst gap {gaps[0]:.4f} in u, {gaps[1]:.4f} in v")


def convection(axes: Any) -> None:
    for rayleigh, nusselt, top_u, top_v in table("devahldavis1983.csv").T:
        diffusion = (rayleigh * PRANDTL) ** -0.5
        velocity, temperature = fields(
            str(TABLES / "convection.ini"),
            min(150, 1.5 / diffusion),
            viscosity=PRANDTL * diffusion,
            heat_diffusion=diffusion,
        )
        middle = slice(len(velocity) // 2 - 1, len(velocity) // 2 + 1)
        u, v = velocity[:, middle, 0].mean(1).max() / diffusion, velocity[middle, :, 1].mean(0).max() / diffusion
        print(
            f"convection, Ra {rayleigh:.0e}: Nu {1 + (velocity[..., 0] * temperature).mean() / diffusion:.3f}"
            f" ({nusselt}), peak u {u:.4g} ({top_u}), peak v {v:.4g} ({top_v})"
        )
    axes.contourf(temperature, levels=20, cmap="inferno", extent=(0, 1, 0, 1))
    axes.set_title(f"Temperature, Ra {rayleigh:.0e}")


def taylor_green(axes: Any) -> None:
    viscosity, seconds, grids, errors = 0.01, 0.5, [32, 64, 128, 256], []
    for grid in grids:
        velocity, _ = fields(
            "volcano:plain",
            seconds,
            initial="taylor-green",
            aspect=1,
            viscosity=viscosity,
            grid=grid,
            timestep=0.5 / grid,
        )
        x, y = np.meshgrid(*2 * [np.pi * (np.arange(grid) + 0.5) / grid])
        exact = np.exp(-2 * np.pi**2 * viscosity * seconds) * np.dstack(
            [-np.sin(x) * np.cos(y), np.cos(x) * np.sin(y)]
        )
        errors.append(np.sqrt(((velocity - exact) ** 2).sum(2).mean()))
        print(f"Taylor-Green, grid {grid}: rms error {errors[-1]:.2e}")
    axes.loglog(grids, errors, "o-")
    axes.set(title="Taylor-Green vortex: rms error", xlabel="grid")
    axes.set_xticks([], minor=True)
    axes.set_xticks(grids, map(str, grids))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    figure, plots = plt.subplots(2, 2, figsize=(9, 8), layout="constrained")
    exact_1000 = table("botella_peyret1998_re1000.csv")
    cavity(plots[0, 0], 100, 20, [table("ghia1982_u.csv")[:2], table("ghia1982_v.csv")[:2]])
    cavity(plots[0, 1], 1000, 60, [exact_1000[:2], exact_1000[2:]])
    convection(plots[1, 0])
    taylor_green(plots[1, 1])
    figure.savefig(sys.argv[1], dpi=80)
