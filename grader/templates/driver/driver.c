/* A scenario is one number. */
#include "runtime/driver.h"
#include "digits.h"

#include <stdlib.h>

static int sum;

void driver_play(const char *scenario)
{
    sum = digit_sum((int)strtol(scenario, NULL, 10));
}

void driver_report(void)
{
    driver_fact("returned", "%d", sum);
}
