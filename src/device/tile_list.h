/* Sorts small things (splats, sparks, blobs) into square tiles of an image, so that a kernel visits only those near
 * its cell. lanes/tiles.h reads the result:
 *
 *     entry 0          log2 of a tile's side, tiles in a row; where the boxes begin, and how many there are
 *     entry 1 + tile   where that tile's items begin, and where they end
 *     then             each tile's items, in the order they were added
 *     last             around each tile's items, a box: left, top, right and bottom, from 0 to 1 */
#pragma once

#include "device/device.h"

typedef struct {
    float x, y, z, w;
} ListEntry;

typedef struct {
    int left, top, right, bottom; /* tiles, inclusive */
} TileSpan;

typedef struct {
    int tiles_on_short_side; /* at most */
    int entries_per_item, max_items;
    int max_placements; /* an item counts once for each tile that it touches */
    int max_in_tile;    /* or 0 for any number: a GPU's frame lasts as long as its fullest tile */
} TileListShape;

typedef struct {
    int count;     /* of its items; then where its next one goes */
    ListEntry box; /* around them, in cells */
} Tile;

typedef struct {
    TileListShape shape;
    int width, height, shift, columns, rows;
    int item_count, placements;
    Tile *tiles;
    int *busy, busy_count; /* the tiles that have items: most have none, and cost nothing here */
    bool uploaded_empty;
    ListEntry *items, *packed;
    TileSpan *spans;
    Image *image;
} TileList;

/* log2 of the side of the smallest tiles that fit the short side at most so many times. */
int tile_shift(int most_on_short_side, int short_side);
/* Readies an empty list, zeroed at first, for an image of this size. */
void tile_list_fit(TileList *list, Device *device, TileListShape shape, int width, int height);
void tile_list_free(TileList *list);
/* Adds an item that reaches this far from (x, y), in cells. One that is off the image, or has no room, is left out. */
void tile_list_add(TileList *list, const ListEntry *item, double x, double y, double reach_x, double reach_y);
/* Sends the items to `list->image`, and starts afresh. */
void tile_list_upload(TileList *list, Device *device);
