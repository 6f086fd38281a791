#include <complex.h>
#include <stdio.h>
#include <tgmath.h>

int main(void)
{
    volatile double minus = -4;
    double complex z = sqrt(CMPLX(minus, 0.0)), w = exp(z) * (1 + I);
    printf("%.3f %.3f %.6f %.6f\n", creal(z), cimag(z), fabs(w), carg(w));
    printf("%zu %zu %zu\n", sizeof sqrt(2.0f), sizeof sqrt(2), sizeof sqrt(2.0L));
    return 0;
}
