// The sandbox: a read-only system, a private copy of one folder, and no other files, network or
// processes.
#pragma once

#include "protocol/base/words.h"
#include "protocol/os/child.h"

// What a program sees besides the system.
typedef struct {
    const char *folder;      // absolute, or NULL. It sees a copy in that place, which ends with it
    bool keeps_writes;       // it gets the folder itself instead, as a compiler must
    const char *dir;         // where it starts: in the folder
    Words reads;             // files and folders that it may read
    const char *python_path; // optional: a folder of Python modules, among those
    // Before the program starts, the sandbox writes a line and waits for one: time for
    // child_listen.
    bool waits;
} Sandbox;

// Changes a command and its limits, so that it runs in the sandbox.
void sandbox_wrap(const Sandbox *sandbox, Words *argv, Confinement *confinement);

// For a container that forbids the sandbox: the command runs as a user with no rights. It sees the
// system as any user does, and may write in its folder if that is a scratch folder.
bool sandbox_can_change_user(void);
void sandbox_wrap_as_nobody(const Sandbox *sandbox, Words *argv, Confinement *confinement);

// After a wrapped command has failed with this complaint: whether it is worth wrapping it again,
// because there is another way to make the sandbox.
bool sandbox_adapt(const char *complaint);

// Why there is no sandbox to try on this system, or NULL.
extern const char *const SANDBOX_ABSENCE;

// What a user can do if the sandbox does not start.
extern const char SANDBOX_ADVICE[];
