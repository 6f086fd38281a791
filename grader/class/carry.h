/* Joins this run's grades to those of earlier runs into the same folder. */
#ifndef CLASS_CARRY_H
#define CLASS_CARRY_H

#include "class/class.h"

/* Keeps the earlier work that this run does not replace, applies the decisions, and adds a notice
 * for each score that changed. `graded` lists the assignments that this run found work for. */
void carry_forward(class_list *everyone, GPtrArray *graded, GPtrArray *decisions);

#endif
