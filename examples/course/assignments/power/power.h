#ifndef POWER_H
#define POWER_H

/* Returns the base raised to the exponent, which must not be negative. */
long long power(long long base, int exponent);

#endif
