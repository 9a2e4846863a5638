/* A kernel's view of a device/tile_list.h: the entries of the items near its cell. */
#pragma once

#include "lanes/lanes.h"

STRUCT(Range) { int first, end; };

INLINE Range items_near(Field list, Cell cell) {
    if (!may_be_near(list)) return MAKE(Range, 0, 0);
    Entry grid = entry(list, 0);
    int shift = to_int(grid.x);
    Entry tile = entry(list, 1 + (cell.y >> shift) * to_int(grid.y) + (cell.x >> shift));
    return MAKE(Range, to_int(tile.x), to_int(tile.y));
}
