/* What a scene gives out: pictures and numbers. */
#include "film/film_kernels.h"
#include "scene/scene.h"
#include "volcano/measure.h"

static void draw_model(molten_scene *scene, Image *picture, bool premultiplied) {
    const int alpha = !scene->settings.look.transparent ? ALPHA_OPAQUE
                      : premultiplied                   ? ALPHA_PREMULTIPLIED
                                                        : ALPHA_STRAIGHT;
    if (scene->lamp) {
        lamp_draw(scene->lamp, scene->time, scene_into_step(scene), alpha, picture);
    } else {
        const Shown shown = volcano_loop_shown(&scene->loop, scene->volcano);
        volcano_draw(scene->volcano, &shown, alpha, picture);
    }
}

static void draw(molten_scene *scene, Image *picture, bool premultiplied) {
    const double detail = pace_detail(&scene->pace);
    if (detail < 1)
        device_fit(scene->device, &scene->sketch, RGBA8, (int)ceil(detail * scene->width),
                   (int)ceil(detail * scene->height));
    else device_release(scene->device, &scene->sketch);
    if (!picture) return;
    draw_model(scene, scene->sketch ? scene->sketch : picture, premultiplied);
    if (scene->sketch) RUN(scene->device, enlarge, &(NoParams){0}, scene->sketch, picture);
}

molten_status molten_draw(molten_scene *scene, const molten_pixels *pixels, molten_error *error) {
    if (pixels && (!pixels->data || pixels->stride % 4 != 0 || pixels->stride / 4 < (size_t)scene->width))
        return refuse(error, "pixels need data, and a stride that is a multiple of 4 and at least %d",
                      4 * scene->width);
    device_enter(scene->device);
    draw(scene, device_begin_picture(scene->device, scene->width, scene->height, pixels),
         !pixels || pixels->premultiplied);
    device_end_picture(scene->device, pixels);
    return device_leave(scene->device, error);
}

molten_status molten_draw_gl(molten_scene *scene, unsigned framebuffer, molten_error *error) {
    if (molten_describe(scene).backend == MOLTEN_BACKEND_CPU)
        return refuse(error, "this scene runs on the CPU: draw it with molten_draw");
    device_enter(scene->device);
    draw(scene, device_begin_screen(scene->device, scene->width, scene->height, framebuffer), true);
    device_end_screen(scene->device);
    return device_leave(scene->device, error);
}

molten_status molten_finish(molten_scene *scene, molten_error *error) {
    device_enter(scene->device);
    device_finish(scene->device);
    return device_leave(scene->device, error);
}

molten_status molten_measure_flow(molten_scene *scene, molten_flow *flow, molten_error *error) {
    if (!scene->volcano) return refuse(error, "a lamp has no flow to measure");
    device_enter(scene->device);
    measure_flow(&scene->volcano->flow, scene->device, flow);
    return device_leave(scene->device, error);
}

molten_status molten_read_fields(molten_scene *scene, float *velocity, float *temperature, molten_error *error) {
    if (!scene->volcano) return refuse(error, "a lamp has no fields to read");
    device_enter(scene->device);
    measure_fields(&scene->volcano->flow, scene->device, velocity, temperature);
    return device_leave(scene->device, error);
}

bool molten_blob_at(const molten_scene *scene, size_t index, molten_blob *blob) {
    if (!scene->lamp || index >= (size_t)scene->lamp->state.physics.blobs.count) return false;
    const Blob *known = &scene->lamp->state.physics.blobs.all[index];
    *blob = (molten_blob){.id = known->id, .temperature = known->temperature};
    for (int axis = 0; axis < 3; axis++)
        blob->position[axis] = known->position[axis], blob->velocity[axis] = known->velocity[axis];
    return true;
}
