// What a report says of the computer that it was made on.
#pragma once

typedef struct {
    char cpu[300], system[300];
    int cores;
    double mhz, load; // negative if unknown
} Machine;

Machine this_machine(void);
