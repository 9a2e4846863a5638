#include "device/backlog.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BYTES = 16 << 20,         /* a longer list, as from minutes of warm-up, is waited for */
    CELLS_PER_TURN = 8 << 20,     /* a few frames' worth, so that the page's own drawing gets its turn on the GPU */
    LEAST_CELLS_PER_JOB = 1 << 14 /* what a launch costs, however small */
};

typedef struct Job {
    struct Job *next;
    enum { LAUNCH, UPLOAD, RELEASE } kind;
    Image *images[MAX_PORTS];
    const Kernel *kernel;
    const Image *output;
    int rows;
    const void *data; /* a launch's parameters, or an upload's values */
    size_t data_size;
} Job;

static const Backend *worker(const Device *device) { return device->backlog.backend; }

static void perform(Device *device, const Job *job) {
    if (device->status != MOLTEN_OK && job->kind != RELEASE) return;
    switch (job->kind) {
    case LAUNCH: worker(device)->run(device, job->kernel, job->data, job->images, job->output); break;
    case UPLOAD: worker(device)->upload(device, job->images[0], job->data, job->rows); break;
    case RELEASE: worker(device)->release(device, job->images[0]); break;
    }
}

static void perform_first(Device *device) {
    Job *job = device->backlog.first;
    device->backlog.first = job->next;
    device->backlog.bytes -= sizeof *job + job->data_size;
    perform(device, job);
    free(job);
}

static void perform_all(Device *device) {
    while (device->backlog.first) perform_first(device);
}

static void submit(Device *device, const Job *job) {
    Backlog *backlog = &device->backlog;
    const bool ready = job->kind != LAUNCH || worker(device)->prepare(device, job->kernel) == READY;
    const size_t size = sizeof *job + job->data_size;
    Job *held = (backlog->first || !ready) && backlog->bytes + size <= MAX_BYTES ? malloc(size) : NULL;
    if (!held) {
        perform_all(device);
        perform(device, job);
        return;
    }
    *held = *job;
    if (job->data) held->data = memcpy(held + 1, job->data, job->data_size);
    *(backlog->first ? &backlog->last->next : &backlog->first) = held;
    backlog->last = held;
    backlog->bytes += size;
}

/* Completing a kernel asks the driver questions, which it answers soonest before it has been given any drawing. */
static bool complete_some_kernels(Device *device) {
    enum { KERNELS_PER_TURN = 4 };
    int completed = 0;
    for (const Job *job = device->backlog.first; job && device->status == MOLTEN_OK; job = job->next) {
        const Readiness readiness = job->kind == LAUNCH ? worker(device)->prepare(device, job->kernel) : READY;
        if (readiness == READY) continue;
        if (readiness == COMPILING || completed++ == KERNELS_PER_TURN) return false;
        worker(device)->complete(device, job->kernel);
    }
    return true;
}

static void leave(Device *device) {
    int cells_left = complete_some_kernels(device) ? CELLS_PER_TURN : 0;
    while (device->backlog.first && cells_left > 0) {
        const Image *output = device->backlog.first->output;
        if (output) cells_left -= max_int(output->width * output->height, LEAST_CELLS_PER_JOB);
        perform_first(device);
    }
    worker(device)->leave(device);
}

static void run(Device *device, const Kernel *kernel, const void *params, Image *const *images, const Image *output) {
    Job job = {.kind = LAUNCH, .kernel = kernel, .output = output, .data = params, .data_size = kernel->params_size};
    for (int i = 0; kernel->ports[i].role != NO_PORT; i++) job.images[i] = images[i];
    submit(device, &job);
}

static void upload(Device *device, Image *image, const float *values, int rows) {
    const size_t size = (size_t)rows * (size_t)image->width * (size_t)channel_count(image->format) * sizeof *values;
    submit(device, &(Job){.kind = UPLOAD, .images = {image}, .rows = rows, .data = values, .data_size = size});
}

static void release(Device *device, Image *image) { submit(device, &(Job){.kind = RELEASE, .images = {image}}); }

static void download(Device *device, Image *image, float *values) {
    perform_all(device);
    worker(device)->download(device, image, values);
}

static void read_pixels(Device *device, Image *picture, const molten_pixels *pixels) {
    perform_all(device);
    worker(device)->read_pixels(device, picture, pixels);
}

static void finish(Device *device) {
    perform_all(device);
    worker(device)->finish(device);
}

static void destroy(Device *device) {
    device->status = MOLTEN_DEVICE_FAILED; /* so that only the releases are done */
    perform_all(device);
    worker(device)->destroy(device);
}

static Image *allocate(Device *device, Format format, int width, int height) {
    return worker(device)->allocate(device, format, width, height);
}

static Image *wrap_framebuffer(Device *device, unsigned framebuffer) {
    return worker(device)->wrap_framebuffer(device, framebuffer);
}

static void enter(Device *device) { worker(device)->enter(device); }

void backlog_install(Device *device) {
    static const Backend backend = {.allocate = allocate,
                                    .release = release,
                                    .upload = upload,
                                    .download = download,
                                    .run = run,
                                    .destroy = destroy,
                                    .read_pixels = read_pixels,
                                    .wrap_framebuffer = wrap_framebuffer,
                                    .enter = enter,
                                    .leave = leave,
                                    .finish = finish};
    device->backlog.backend = device->backend;
    device->backend = &backend;
}
