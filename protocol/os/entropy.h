#pragma once

// 64 random bits from the system, which nobody can foresee.
unsigned long long entropy(void);
