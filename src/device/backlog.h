/* Keeps a web page from waiting for the shader compiler.
 *
 * From the first kernel that is not ready, a device's work is put on a list, in order, while the driver compiles every
 * kernel on that list at once. Each device_leave then does a little of it, so a picture may reach its framebuffer some
 * calls after it was asked for. Reading anything back, or device_finish, waits for it all. */
#pragma once

#include "device/backend.h"

/* Stands between the device and its back end, which must run fragment shaders. */
void backlog_install(Device *device);
