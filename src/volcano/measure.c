#include "volcano/measure.h"

#include <stdlib.h>

void measure_fields(Flow *flow, Device *device, float *velocity, float *temperature) {
    device_download(device, flow->temperature, temperature);
    device_download(device, flow->velocity, velocity);
    const float half_cell = 0.5F / (float)flow->rows;
    const ptrdiff_t row = 2 * (ptrdiff_t)flow->columns;
    for (int y = 0; y < flow->rows; y++)
        for (int x = 0; x < flow->columns; x++, velocity += 2) {
            const float right = x + 1 < flow->columns ? velocity[2] : 0;
            const float bottom = y + 1 < flow->rows ? velocity[row + 1] : 0;
            velocity[0] = half_cell * (velocity[0] + right);
            velocity[1] = 0 - half_cell * (velocity[1] + bottom);
        }
}

static double mean_of(const float *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    return sum / (double)count;
}

/* About the mean, which is what the vents drain through the floor. */
static double rms_of(Device *device, Image *divergence, float *values, size_t count) {
    device_download(device, divergence, values);
    const double mean = mean_of(values, count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += (values[i] - mean) * (values[i] - mean);
    return sqrt(sum / (double)count);
}

void measure_flow(Flow *flow, Device *device, molten_flow *numbers) {
    const size_t cells = (size_t)flow->columns * (size_t)flow->rows;
    float *velocity = calloc(cells, 3 * sizeof *velocity);
    if (!velocity) {
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory reading the flow back");
        return;
    }
    float *scalar = velocity + 2 * cells;
    measure_fields(flow, device, velocity, scalar);
    double sum = 0, most = 0;
    for (size_t i = 0; i < 2 * cells; i += 2) {
        const double speed2 = (double)velocity[i] * velocity[i] + (double)velocity[i + 1] * velocity[i + 1];
        sum += speed2;
        most = fmax(most, speed2);
    }
    numbers->kinetic_energy = 0.5 * sum / (double)cells;
    numbers->max_speed = isnan(sum) ? NAN : sqrt(most);
    numbers->mean_temperature = mean_of(scalar, cells);
    numbers->divergence_before = rms_of(device, flow->divergence, scalar, cells);
    numbers->divergence_after = rms_of(device, flow_divergence_left(flow, device), scalar, cells);
    free(velocity);
}
