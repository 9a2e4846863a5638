/* Debug views: the solver's own fields, as pictures. */
#pragma once

#include "film/film_params.h"

#define VIEW_PICTURE 0
#define VIEW_VELOCITY 1
#define VIEW_CURL 2
#define VIEW_DIVERGENCE 3
#define VIEW_PRESSURE 4
#define VIEW_TEMPERATURE 5

STRUCT(ViewParams) {
    Film film;
    int view;
    float gain; /* 1 / the value that shows at about two thirds of full colour */
};

DECLARE_KERNEL(draw_view)
