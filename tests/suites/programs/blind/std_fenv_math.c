#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#pragma STDC FENV_ACCESS ON

int main(void)
{
    volatile double zero = 0, half = 2.5, big = DBL_MAX;
    feclearexcept(FE_ALL_EXCEPT);
    double r = log(zero);
    printf("%f %d %d\n", r, errno == ERANGE, !!fetestexcept(FE_DIVBYZERO));
    printf("%f %f %f\n", 1 / zero, big * 2, sqrt(-half));
    int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int i = 0; i < 4; i++) {
        fesetround(modes[i]);
        printf("%ld %.0f %a\n", lrint(half), half, half / 3);
    }
    printf("%d %Lg\n", FLT_DIG, LDBL_EPSILON);
    return 0;
}
