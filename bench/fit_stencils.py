"""Finds the stencils in src/volcano/poisson.c, and prints what they leave of the divergence. Needs NumPy.

One cycle of the solver is linear in their weights, so least squares gives the best. The right-hand sides are noise of
several coarsenesses, on grids both odd and even.
"""

from collections.abc import Callable

import numpy as np

Array = np.ndarray
COARSEST_CELLS, COARSEST_SIDE = 2048, 40
TAPS = [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1)]
STENCILS = {"FINEST": TAPS, "MIDDLE": TAPS, "COARSEST": TAPS[:4]}
GRIDS = [(65, 140), (91, 162), (129, 229), (200, 200), (256, 455), (513, 912)]
BLURS = [0, 0.6, 1, 2, 4, 8, 16]  # cells


def tent(x: Array) -> Array:
    return np.maximum(1 - abs(x), 0)


def spline(x: Array) -> Array:
    return (np.maximum(2 - abs(x), 0) ** 3 - 4 * np.maximum(1 - abs(x), 0) ** 3) / 6


def resampling(to: int, source: int, shape: Callable[[Array], Array]) -> Array:
    """Along one axis, with repeated edges."""
    widening = max(source / to, 1)
    matrix, positions = np.zeros((to, source)), (np.arange(to) + 0.5) * source / to - 0.5
    for offset in range(-1, 3):
        cells = np.floor(positions).astype(int) + offset
        np.add.at(matrix, (np.arange(to), cells.clip(0, source - 1)), shape((positions - cells) / widening) / widening)
    return matrix


def resampled(field: Array, size: tuple[int, ...], shape: Callable[[Array], Array]) -> Array:
    return resampling(size[0], field.shape[0], shape) @ field @ resampling(size[1], field.shape[1], shape).T


def filtered(field: Array, gain: Callable[[Array, Array], Array]) -> Array:
    """`gain` is of a cosine wave's radians a cell, down and across."""
    waves = [np.pi * np.arange(n) / n for n in field.shape]
    modes = [np.cos(np.outer(wave, np.arange(len(wave)) + 0.5)) for wave in waves]
    down, across = (mode / np.linalg.norm(mode, axis=1, keepdims=True) for mode in modes)
    return down.T @ (gain(waves[0][:, None], waves[1][None]) * (down @ field @ across.T)) @ across


def ring(field: Array, tap: tuple[int, int]) -> Array:
    padded, (rows, columns) = np.pad(field, 2, "edge"), field.shape
    offsets = {(2 + s * x, 2 + t * y) for x, y in (tap, tap[::-1]) for s in (1, -1) for t in (1, -1)}
    return np.sum([padded[y:, x:][:rows, :columns] for x, y in offsets], axis=0)


def equations(rhs: Array) -> tuple[Array, Array]:
    """What each weight adds to the solution's Laplacian, and what they should add together, as shares of `rhs`."""
    levels = [rhs]
    while levels[-1].size > COARSEST_CELLS and min(levels[-1].shape) > COARSEST_SIDE:
        levels.append(resampled(levels[-1], tuple((n + 1) // 2 for n in levels[-1].shape), tent))
    densities = [(np.array(level.shape) / rhs.shape) ** 2 for level in levels]

    def laplacian_from(level: int, field: Array) -> Array:
        for finer in reversed(levels[:level]):
            field = resampled(field, finer.shape, spline)
        return (ring(field, (1, 0)) - 4 * field).ravel()

    def inverse(down: Array, across: Array) -> Array:
        laplacian = -4 * (densities[-1][0] * np.sin(down / 2) ** 2 + densities[-1][1] * np.sin(across / 2) ** 2)
        return 1 / np.where(laplacian < 0, laplacian, np.inf)

    last = len(levels) - 1
    users = {"FINEST": [0], "MIDDLE": range(1, last), "COARSEST": [last]}
    terms = [
        sum((laplacian_from(i, ring(levels[i], tap) / densities[i].mean()) for i in users[name]), np.zeros(rhs.size))
        for name, taps in STENCILS.items()
        for tap in taps
    ]
    wanted = (rhs - rhs.mean()).ravel()
    length = np.linalg.norm(wanted)
    return np.array(terms).T / length, (wanted - laplacian_from(last, filtered(levels[-1], inverse))) / length


if __name__ == "__main__":
    random = np.random.default_rng(1)
    cases = [
        equations(filtered(random.normal(size=grid), lambda y, x: np.exp(-0.5 * blur**2 * (x * x + y * y))))
        for grid in GRIDS
        for blur in BLURS
    ]
    weights = np.linalg.solve(sum(a.T @ a for a, _ in cases), sum(a.T @ b for a, b in cases)).round(4)
    found = iter(weights)
    for name, taps in STENCILS.items():
        print(name, *(next(found) for _ in taps))
    left = [float(np.linalg.norm(a @ weights - b)) for a, b in cases]
    print(f"left: {np.median(left):.1%} as a rule, {max(left):.1%} at worst")
