/* Takes the CPU back end's place in a build that has only shaders. */
#include "device/backend.h"

molten_status cpu_device_create(const molten_def *def, Device **device, molten_error *error) {
    (void)def, (void)device;
    return refuse(error, "this build of Molten has no CPU back end");
}
