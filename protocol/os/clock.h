#pragma once

// Milliseconds on a clock that never jumps.
double now_ms(void);

void sleep_microseconds(int microseconds);
