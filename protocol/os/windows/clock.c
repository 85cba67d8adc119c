#include "protocol/os/clock.h"

#include <windows.h>

double now_ms(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart * 1e3 / (double)per_second.QuadPart;
}

void sleep_microseconds(int microseconds) {
    Sleep((DWORD)(microseconds + 999) / 1000);
}
