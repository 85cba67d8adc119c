// The Kalah assignment's report asks for just the general study.
#include "adapters/commands/study/study.h"

static const StudyPlan KALAH = {
    "kalah",      "Kalah",         GENERAL_SUMMARY,    .depth = 6,         .deepest = 12,
    .rounds = 50, .positions = 10, .opening_plies = 4, .rule = "Majority", .run = study_general};

STUDY(KALAH, "kalah", "measure the tables of the Kalah report")
