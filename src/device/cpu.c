/* The CPU back end: images in main memory, and kernels run over bands of rows by a pool of threads. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "device/backend.h"
#include "device/float_mode.h"
#include "device/pool.h"
#include "lanes/c_images.h"

enum {
    BORDER_CELLS = 2,    /* around each image, so that kernels read past the edge without a test */
    CACHE_LINE = 64,     /* bytes: each row starts on one */
    HUGE_PAGE = 2 << 20, /* bytes */
    SPILL_CELLS = 36,    /* a row's last packet may write 15 cells past it, and read two packets past it */
    BAND_CELLS = 4096,   /* less work than this is not worth handing to another thread */
    MAX_BAND_ROWS = 32,  /* more, and a thread that loses its core holds up the rest for too long */
    BANDS_PER_THREAD = 4,
};

typedef struct {
    Image base;
    Surface surface;
    void *memory; /* NULL for a host's pixels, which have no border */
} CpuImage;

typedef struct {
    Device base;
    molten_simd simd;
    Pool *pool;
    CpuImage borrowed;
} Cpu;

static Image *allocate(Device *device, Format format, int width, int height) {
    (void)device;
    const int element = bytes_per_element(format);
    const int padded = divide_up((width + SPILL_CELLS) * element, CACHE_LINE) * CACHE_LINE + CACHE_LINE;
    const ptrdiff_t row_bytes = is_list(format) ? width * element : padded;
    const ptrdiff_t plane_bytes = row_bytes * (height + 2 * BORDER_CELLS + 1);
    CpuImage *image = malloc(sizeof *image);
    const size_t bytes = (size_t)(plane_bytes * plane_count(format)) + 2 * (size_t)CACHE_LINE;
    char *memory = calloc(1, bytes);
    if (!image || !memory) {
        free(image);
        free(memory);
        return NULL;
    }
    const size_t to_huge_page = HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE;
    if (bytes > to_huge_page + HUGE_PAGE) madvise(memory + to_huge_page, bytes - to_huge_page, MADV_HUGEPAGE);
    char *first_line = memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    image->surface =
        (Surface){first_line + BORDER_CELLS * row_bytes + CACHE_LINE, row_bytes, plane_bytes, width, height, false};
    image->memory = memory;
    return &image->base;
}

static void release(Device *device, Image *image) {
    (void)device;
    free(((CpuImage *)image)->memory);
    free(image);
}

static Image *borrow_pixels(Device *device, int width, int height, const molten_pixels *pixels) {
    CpuImage *image = &((Cpu *)device)->borrowed;
    *image = (CpuImage){.base = {RGBA8, width, height, NULL},
                        .surface = {pixels->data, (ptrdiff_t)pixels->stride, 0, width, height, pixels->bgra}};
    return &image->base;
}

static Field field_of(const Image *image) { return (Field){((const CpuImage *)image)->surface, image->format}; }

static void extend_row(Field field, int plane, int y) {
    const int width = width_of(field), height = height_of(field);
    for (int i = 1; i <= BORDER_CELLS; i++) {
        memcpy(address_of(field, plane, -i, y), address_of(field, plane, 0, y), sizeof(float));
        memcpy(address_of(field, plane, width - 1 + i, y), address_of(field, plane, width - 1, y), sizeof(float));
    }
    const char *row = address_of(field, plane, -BORDER_CELLS, y);
    const size_t bytes = (size_t)(width + 2 * BORDER_CELLS) * sizeof(float);
    for (int i = 1; i <= BORDER_CELLS; i++) {
        if (y == 0) memcpy(address_of(field, plane, -BORDER_CELLS, -i), row, bytes);
        if (y == height - 1) memcpy(address_of(field, plane, -BORDER_CELLS, y + i), row, bytes);
    }
}

static void extend_edges(const Image *image, int top, int bottom) {
    if (!((const CpuImage *)image)->memory) return;
    for (int plane = 0; plane < plane_count(image->format); plane++)
        for (int y = top; y < bottom; y++) extend_row(field_of(image), plane, y);
}

static void upload(Device *device, Image *image, const float *values, int rows) {
    (void)device;
    const Field field = field_of(image);
    if (is_list(image->format)) {
        memcpy(field.surface.origin, values, (size_t)(rows * field.surface.row_bytes));
        return;
    }
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < image->width; x += LANES) {
            real channels[4] = {0};
            for (int lane = 0; lane < min_int(LANES, image->width - x); lane++)
                for (int c = 0; c < channel_count(image->format); c++) channels[c][lane] = *values++;
            put_vec4(field, (Cell){x, y, image->width, rows}, vec4(channels[0], channels[1], channels[2], channels[3]));
        }
    extend_edges(image, 0, rows);
}

static void download(Device *device, Image *image, float *values) {
    (void)device;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x += LANES) {
            const vec4 packet = load_packet(field_of(image), x, y);
            const real channels[4] = {packet.x, packet.y, packet.z, packet.w};
            for (int lane = 0; lane < min_int(LANES, image->width - x); lane++)
                for (int c = 0; c < channel_count(image->format); c++) *values++ = channels[c][lane];
        }
}

typedef struct {
    const Kernel *kernel;
    KernelBand *run_band;
    const void *params;
    Image *const *images;
    Surface surfaces[MAX_PORTS];
    int width, height, band_rows;
} Launch;

static void run_band(void *job, int index) {
    const Launch *launch = job;
    const int top = index * launch->band_rows, bottom = min_int(top + launch->band_rows, launch->height);
    const uint64_t host_mode = exchange_float_mode(KERNEL_FLOAT_MODE);
    for (int left = 0; left < launch->width; left += STRIP_CELLS) {
        const Band band = {launch->width, launch->height, left, min_int(left + STRIP_CELLS, launch->width),
                           top,           bottom};
        launch->run_band(launch->params, launch->surfaces, band);
    }
    exchange_float_mode(host_mode);
    for (int i = 0; launch->kernel->ports[i].role != NO_PORT; i++)
        if (launch->kernel->ports[i].role == OUTPUT) extend_edges(launch->images[i], top, bottom);
}

static void run(Device *device, const Kernel *kernel, const void *params, Image *const *images, const Image *output) {
    const Cpu *cpu = (Cpu *)device;
    const int fair_share = divide_up(output->height, BANDS_PER_THREAD * pool_threads(cpu->pool));
    Launch launch = {.kernel = kernel,
                     .run_band = kernel->bands[cpu->simd],
                     .params = params,
                     .images = images,
                     .width = output->width,
                     .height = output->height,
                     .band_rows = max_int(min_int(fair_share, MAX_BAND_ROWS), divide_up(BAND_CELLS, output->width))};
    for (int i = 0; kernel->ports[i].role != NO_PORT; i++) launch.surfaces[i] = field_of(images[i]).surface;
    pool_run(cpu->pool, run_band, &launch, divide_up(launch.height, launch.band_rows));
}

static void destroy(Device *device) {
    pool_destroy(((Cpu *)device)->pool);
    free(device);
}

static molten_simd widest_simd(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return MOLTEN_SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return MOLTEN_SIMD_AVX2;
#endif
    return MOLTEN_SIMD_PORTABLE;
}

molten_status cpu_device_create(const molten_def *def, Device **device, molten_error *error) {
    static const Backend backend = {.allocate = allocate,
                                    .release = release,
                                    .upload = upload,
                                    .download = download,
                                    .run = run,
                                    .destroy = destroy,
                                    .borrow_pixels = borrow_pixels};
    static const char *const simd_names[] = {
        [MOLTEN_SIMD_PORTABLE] = "portable SIMD", [MOLTEN_SIMD_AVX2] = "AVX2", [MOLTEN_SIMD_AVX512] = "AVX-512"};
    const molten_simd simd = def->simd == MOLTEN_SIMD_AUTO ? widest_simd() : def->simd;
    if (simd > widest_simd()) return refuse(error, "this processor has no %s", simd_names[simd]);

    Cpu *cpu = calloc(1, sizeof *cpu);
    if (cpu) cpu->pool = pool_create(def->threads ? def->threads : min_int(pool_default_threads(), MOLTEN_MAX_THREADS));
    if (!cpu || !cpu->pool) {
        free(cpu);
        return out_of_memory(error);
    }
    cpu->simd = simd;
    cpu->base.backend = &backend;
    cpu->base.kind = MOLTEN_BACKEND_CPU;
    const int threads = pool_threads(cpu->pool);
    snprintf(cpu->base.name, sizeof cpu->base.name, "%s, %d thread%s", simd_names[simd], threads,
             threads == 1 ? "" : "s");
    *device = &cpu->base;
    return MOLTEN_OK;
}
