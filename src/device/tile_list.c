#include "device/tile_list.h"

#include <stdlib.h>

#include "lanes/shared.h"

enum { SMALLEST_SHIFT = 4 }; /* a tile is at least as wide as the widest packet, so that none straddles two */

int tile_shift(int most_on_short_side, int short_side) {
    int shift = SMALLEST_SHIFT;
    while (most_on_short_side << shift < short_side) shift++;
    return shift;
}

void tile_list_fit(TileList *list, Device *device, TileListShape shape, int width, int height) {
    if (list->width == width && list->height == height) return;
    const int shift = tile_shift(shape.tiles_on_short_side, min_int(width, height));
    tile_list_free(list);
    *list = (TileList){.shape = shape,
                       .width = width,
                       .height = height,
                       .shift = shift,
                       .columns = divide_up(width, 1 << shift),
                       .rows = divide_up(height, 1 << shift),
                       .image = list->image};
    const int most_entries = 1 + 2 * list->columns * list->rows + shape.max_placements * shape.entries_per_item;
    const int image_rows = divide_up(most_entries, LIST_WIDTH);
    list->items = calloc((size_t)shape.max_items, (size_t)shape.entries_per_item * sizeof *list->items);
    list->spans = calloc((size_t)shape.max_items, sizeof *list->spans);
    list->packed = calloc((size_t)image_rows, LIST_WIDTH * sizeof *list->packed);
    list->tiles = calloc((size_t)list->columns * (size_t)list->rows, sizeof *list->tiles);
    list->busy = calloc((size_t)list->columns * (size_t)list->rows, sizeof *list->busy);
    if (!list->tiles || !list->busy || !list->items || !list->spans || !list->packed) {
        tile_list_free(list);
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory");
    }
    device_fit(device, &list->image, TILES, LIST_WIDTH, image_rows);
}

void tile_list_free(TileList *list) {
    free(list->items);
    free(list->spans);
    free(list->packed);
    free(list->tiles);
    free(list->busy);
    *list = (TileList){.image = list->image};
}

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

static int tile_of(const TileList *list, float cell, int cells) {
    return (int)lesser(greater(cell, 0), (float)(cells - 1)) >> list->shift;
}

static void count_in(TileList *list, int index, ListEntry box) {
    Tile *tile = &list->tiles[index];
    if (tile->count++ == 0) {
        list->busy[list->busy_count++] = index;
        tile->box = box;
    }
    tile->box = (ListEntry){lesser(tile->box.x, box.x), lesser(tile->box.y, box.y), greater(tile->box.z, box.z),
                            greater(tile->box.w, box.w)};
}

void tile_list_add(TileList *list, const ListEntry *item, double x, double y, double reach_x, double reach_y) {
    const ListEntry box = {(float)(x - reach_x), (float)(y - reach_y), (float)(x + reach_x), (float)(y + reach_y)};
    const bool visible = box.z > 0 && box.x < (float)list->width && box.w > 0 && box.y < (float)list->height;
    if (!visible || list->item_count == list->shape.max_items) return;
    const int own_tile = tile_of(list, (float)y, list->height) * list->columns + tile_of(list, (float)x, list->width);
    if (list->shape.max_in_tile > 0 && list->tiles[own_tile].count >= list->shape.max_in_tile) return;
    const TileSpan span = {tile_of(list, box.x, list->width), tile_of(list, box.y, list->height),
                           tile_of(list, box.z, list->width), tile_of(list, box.w, list->height)};
    const int touched = (span.right - span.left + 1) * (span.bottom - span.top + 1);
    if (list->placements + touched > list->shape.max_placements) return;
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++) count_in(list, row * list->columns + column, box);
    for (int i = 0; i < list->shape.entries_per_item; i++)
        list->items[list->item_count * list->shape.entries_per_item + i] = item[i];
    list->spans[list->item_count++] = span;
    list->placements += touched;
}

static void place(const TileList *list, int item) {
    const TileSpan span = list->spans[item];
    const int size = list->shape.entries_per_item;
    const ListEntry *entries = &list->items[(ptrdiff_t)item * size];
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++) {
            Tile *tile = &list->tiles[row * list->columns + column];
            for (int i = 0; i < size; i++) list->packed[tile->count + i] = entries[i];
            tile->count += size;
        }
}

/* With a cell more all round, which is as far as a stretched image shows what a cell holds. */
static ListEntry box_of(const TileList *list, int index) {
    const int row = index / list->columns, column = index % list->columns;
    const float side = (float)(1 << list->shift), left = (float)column * side, top = (float)row * side;
    const float across = 1 / (float)list->width, down = 1 / (float)list->height;
    const ListEntry box = list->tiles[index].box;
    return (ListEntry){greater(box.x - 1, left - 0.5F) * across, greater(box.y - 1, top - 0.5F) * down,
                       lesser(box.z + 1, left + side + 0.5F) * across, lesser(box.w + 1, top + side + 0.5F) * down};
}

void tile_list_upload(TileList *list, Device *device) {
    if (!list->packed || (list->item_count == 0 && list->uploaded_empty)) return;
    ListEntry *ranges = list->packed + 1;
    int used = 1 + list->columns * list->rows;
    for (int i = 0; i < list->busy_count; i++) {
        Tile *tile = &list->tiles[list->busy[i]];
        const int first = used;
        used += tile->count * list->shape.entries_per_item;
        tile->count = first;
        ranges[list->busy[i]] = (ListEntry){(float)first, (float)used, 0, 0};
    }
    for (int item = 0; item < list->item_count; item++) place(list, item);
    list->packed[0] = (ListEntry){(float)list->shift, (float)list->columns, (float)used, (float)list->busy_count};
    for (int i = 0; i < list->busy_count; i++) list->packed[used++] = box_of(list, list->busy[i]);
    device_upload(device, list->image, (const float *)list->packed, divide_up(used, LIST_WIDTH));

    for (int i = 0; i < list->busy_count; i++) {
        list->tiles[list->busy[i]].count = 0;
        ranges[list->busy[i]] = (ListEntry){0};
    }
    list->uploaded_empty = list->item_count == 0;
    list->item_count = list->placements = list->busy_count = 0;
}
