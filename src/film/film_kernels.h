/* Whole passes that both scenes share. */
#pragma once

#include "film/film_params.h"

DECLARE_KERNEL(enlarge)
