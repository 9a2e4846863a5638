#include "device/tile_list.h"

#include <stdlib.h>
#include <string.h>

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
    list->counts = calloc((size_t)list->columns * (size_t)list->rows, sizeof *list->counts);
    list->boxes = calloc((size_t)list->columns * (size_t)list->rows, sizeof *list->boxes);
    if (!list->boxes || !list->counts || !list->items || !list->spans || !list->packed) {
        tile_list_free(list);
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory");
    }
    device_fit(device, &list->image, TILES, LIST_WIDTH, image_rows);
}

void tile_list_free(TileList *list) {
    free(list->items);
    free(list->spans);
    free(list->packed);
    free(list->counts);
    free(list->boxes);
    *list = (TileList){.image = list->image};
}

static int tile_of(const TileList *list, double cell, int cells) {
    return (int)limit(cell, 0, cells - 1) >> list->shift;
}

static ListEntry joined(ListEntry a, ListEntry b) {
    return (ListEntry){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z > b.z ? a.z : b.z, a.w > b.w ? a.w : b.w};
}

void tile_list_add(TileList *list, const ListEntry *item, double x, double y, double reach_x, double reach_y) {
    const bool visible = x + reach_x > 0 && x - reach_x < list->width && y + reach_y > 0 && y - reach_y < list->height;
    if (!visible || list->item_count == list->shape.max_items) return;
    const TileSpan span = {tile_of(list, x - reach_x, list->width), tile_of(list, y - reach_y, list->height),
                           tile_of(list, x + reach_x, list->width), tile_of(list, y + reach_y, list->height)};
    const int touched = (span.right - span.left + 1) * (span.bottom - span.top + 1);
    if (list->placements + touched > list->shape.max_placements) return;
    const int own_tile = tile_of(list, y, list->height) * list->columns + tile_of(list, x, list->width);
    if (list->shape.max_in_tile > 0 && list->counts[own_tile] >= list->shape.max_in_tile) return;
    const ListEntry box = {(float)(x - reach_x), (float)(y - reach_y), (float)(x + reach_x), (float)(y + reach_y)};
    for (int row = span.top; row <= span.bottom; row++)
        for (int tile = row * list->columns + span.left; tile <= row * list->columns + span.right; tile++)
            list->boxes[tile] = list->counts[tile]++ ? joined(list->boxes[tile], box) : box;
    for (int i = 0; i < list->shape.entries_per_item; i++)
        list->items[list->item_count * list->shape.entries_per_item + i] = item[i];
    list->spans[list->item_count++] = span;
    list->placements += touched;
}

static void place(TileList *list, int item) {
    const TileSpan span = list->spans[item];
    const int size = list->shape.entries_per_item;
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++)
            for (int i = 0; i < size; i++)
                list->packed[list->counts[row * list->columns + column]++] = list->items[item * size + i];
}

/* With half a cell more, which is as far as a stretched image shows what lies in it. */
static ListEntry box_of(const TileList *list, int tile) {
    const int side = 1 << list->shift, left = tile % list->columns * side, top = tile / list->columns * side;
    const ListEntry box = list->boxes[tile];
    return (ListEntry){(float)((fmax(floorf(box.x), left) - 0.5) / list->width),
                       (float)((fmax(floorf(box.y), top) - 0.5) / list->height),
                       (float)((fmin(ceilf(box.z), left + side) + 0.5) / list->width),
                       (float)((fmin(ceilf(box.w), top + side) + 0.5) / list->height)};
}

void tile_list_upload(TileList *list, Device *device) {
    if (!list->packed || (list->item_count == 0 && list->uploaded_empty)) return;
    const int tiles = list->columns * list->rows;

    int used = 1 + tiles;
    for (int tile = 0; tile < tiles; tile++) {
        const int first = used;
        used += list->counts[tile] * list->shape.entries_per_item;
        list->counts[tile] = first;
        list->packed[1 + tile] = (ListEntry){(float)first, (float)used, 0, 0};
    }
    for (int item = 0; item < list->item_count; item++) place(list, item);
    int boxes = 0;
    for (int tile = 0; tile < tiles; tile++)
        if (list->packed[1 + tile].x < list->packed[1 + tile].y) list->packed[used + boxes++] = box_of(list, tile);
    list->packed[0] = (ListEntry){(float)list->shift, (float)list->columns, (float)used, (float)boxes};
    device_upload(device, list->image, (const float *)list->packed, divide_up(used + boxes, LIST_WIDTH));
    memset(list->counts, 0, (size_t)tiles * sizeof *list->counts);
    list->uploaded_empty = list->item_count == 0;
    list->item_count = list->placements = 0;
}
