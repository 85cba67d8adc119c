// Finds the cases of a problem for one player.
#pragma once

#include "adapters/commands/grade/exam.h"

// Gives the exam `count` boards that can be solved, the cheapest first.
bool boards_find(Exam *exam, size_t count, Error *error);
