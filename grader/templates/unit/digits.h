#ifndef DIGITS_H
#define DIGITS_H

int digit_sum(int number);

#endif
