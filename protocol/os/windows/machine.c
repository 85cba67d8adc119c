#include "protocol/os/machine.h"

#include <windows.h>

#define FIRST_CPU "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0"

Machine this_machine(void) {
    Machine machine = {"x86_64", "Windows", (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS),
                       .mhz = -1, .load = -1};
    RegGetValueA(HKEY_LOCAL_MACHINE, FIRST_CPU, "ProcessorNameString", RRF_RT_REG_SZ, NULL,
                 machine.cpu, &(DWORD){sizeof machine.cpu});
    DWORD mhz;
    if (RegGetValueA(HKEY_LOCAL_MACHINE, FIRST_CPU, "~MHz", RRF_RT_REG_DWORD, NULL, &mhz,
                     &(DWORD){sizeof mhz}) == ERROR_SUCCESS)
        machine.mhz = mhz;
    return machine;
}
