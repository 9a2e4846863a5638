/* The published flows at the sizes that docs/models.md reports. */
#include "library/published.h"

Test(flows_in_full, cavity_at_re_100) { cr_expect_lt(cavity_error(ON_CPU, 128, 100, 0.005, 20), 0.015); }
Test(flows_in_full, cavity_at_re_1000) { cr_expect_lt(cavity_error(ON_CPU, 128, 1000, 0.005, 50), 0.025); }
Test(flows_in_full, convection_at_ra_1e3) {
    cr_expect_float_eq(nusselt_number(ON_CPU, 128, 1e3, 0.02, 30) / 1.118, 1, 0.02);
}
Test(flows_in_full, convection_at_ra_1e5) {
    cr_expect_float_eq(nusselt_number(ON_CPU, 128, 1e5, 0.02, 100) / 4.519, 1, 0.02);
}
Test(flows_in_full, convection_at_ra_1e6) {
    cr_expect_float_eq(nusselt_number(ON_CPU, 128, 1e6, 0.02, 150) / 8.8, 1, 0.02);
}
