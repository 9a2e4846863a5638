/* Reads a flow back, in domain heights and seconds. Sums are taken on the host, in one order for every back end. */
#pragma once

#include "volcano/flow.h"

void measure_flow(Flow *flow, Device *device, molten_flow *numbers);
/* As molten_read_fields. */
void measure_fields(Flow *flow, Device *device, float *velocity, float *temperature);
