/* Text that students choose for themselves, such as their candidates' names. */
#ifndef CHECKS_CHOICES_H
#define CHECKS_CHOICES_H

#include "model/assignment.h"
#include "model/result.h"
#include "model/transcript.h"

/* The student's text for each of the assignment's choices. One that is not found in the
 * transcript keeps the sample's text. */
GPtrArray *choices_learn(const assignment *task, const transcript *got);

/* A finding if two of them are the same, or NULL. */
finding *choices_clash(GPtrArray *chosen);

/* The transcript with the student's text in place of the sample's, wherever it is printed. */
transcript *choices_apply(const assignment *task, GPtrArray *chosen, const transcript *sample);

#endif
